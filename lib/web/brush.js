// Drawing in a tile's own units: it is 32 wide and high, whatever its size on the screen.

export const UNITS = 32;

/** @param {string} text */
export function hashOf(text) {
  let hash = 2166136261;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 16777619);
  return (hash ^ (hash >>> 15)) >>> 0;
}

/**
 * @param {number} width
 * @param {number} height
 */
export function newSurface(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

export class Brush {
  #seed;

  /**
   * @param {number} size In pixels.
   * @param {number} seed
   */
  constructor(size, seed) {
    this.context = newSurface(size, size);
    this.context.scale(size / UNITS, size / UNITS);
    this.context.lineCap = this.context.lineJoin = "round";
    this.#seed = seed;
  }

  /**
   * The same numbers for the same seed.
   * @param {number} least
   * @param {number} most
   */
  between(least, most) {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0;
    return least + ((most - least) * this.#seed) / 2 ** 32;
  }

  /**
   * @param {string} colour
   * @param {string} path As in SVG.
   */
  fill(colour, path) {
    this.context.fillStyle = colour;
    this.context.fill(new Path2D(path));
    return this;
  }

  /**
   * @param {string} colour
   * @param {number} width
   * @param {string} path
   */
  line(colour, width, path) {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width }).stroke(new Path2D(path));
    return this;
  }

  /**
   * @param {string} colour
   * @param {number} x
   * @param {number} y
   * @param {number} across Its radii.
   * @param {number} [down]
   */
  oval(colour, x, y, across, down = across) {
    return this.fill(colour, `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0`);
  }

  /**
   * Draws something at a few places, each lower than the last.
   * @param {number} count
   * @param {(x: number, y: number) => void} draw
   */
  scatter(count, draw) {
    for (let i = 0; i < count; i++) draw(this.between(6, 24), 6 + (22 * (i + this.between(0.1, 0.9))) / count);
    return this;
  }
}
