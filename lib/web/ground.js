// Paints the ground around the player, with its light. It changes once a step, not once a frame.
import { newSurface } from "./brush.js";
import { GROUND_ORDER, groundColour, isGround, isMasonry, paintPiece } from "./tileset.js";
import { COMPASS, keyOf } from "./ways.js";

export const VOID = "#0b0c0e";
const VARIANTS = 8, REMEMBERED_SHADE = 165;
const SIDES = COMPASS.slice(0, 4);
const TINTS = new Map([
  ["dawn", "#e08a5024"], ["dusk", "#50286050"], ["night", "#0a124080"],
  ["cloudy", "#30384018"], ["fog", "#c8d0d470"], ["rain", "#28384c38"], ["downpour", "#28384c58"],
  ["storm", "#1c243470"], ["snow", "#e8f0f840"], ["blizzard", "#e8f0f888"],
]);

/** @typedef {{x: number, y: number, width: number, height: number}} Box In tiles. */

export class Ground {
  #context = newSurface(1, 1);
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  #size = 0;
  #scene;
  #art;

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {import("./tiled.js").TiledArt} art
   */
  constructor(scene, art) {
    this.#scene = scene;
    this.#art = art;
  }

  /**
   * @param {Box} box
   * @param {number} size Of a tile, in pixels.
   */
  paint(box, size) {
    const context = this.#context, { canvas } = context, scene = this.#scene;
    if (size !== this.#size) this.#sprites.clear();
    this.#size = size;
    if (canvas.width !== box.width * size || canvas.height !== box.height * size)
      Object.assign(canvas, { width: box.width * size, height: box.height * size });
    context.fillStyle = VOID;
    context.fillRect(0, 0, canvas.width, canvas.height);

    const shade = new ImageData(box.width, box.height), cells = [];
    for (let row = 0; row < box.height; row++) {
      for (let column = 0; column < box.width; column++) {
        const tile = { x: box.x + column, y: box.y + row }, cell = scene.cells.get(keyOf(tile.x, tile.y));
        const darkness = scene.sees(tile) ? 0 : cell ? REMEMBERED_SHADE : 255;
        shade.data.set([11, 12, 14, darkness], 4 * (row * box.width + column));
        if (cell) cells.push({ ...tile, left: column * size, top: row * size, pieces: this.#art.piecesOf(cell) });
      }
    }
    this.#paintColours(cells);
    for (const cell of cells) this.#paintPieces(cell);
    for (const tint of [TINTS.get(scene.sky), TINTS.get(scene.light)]) {
      if (!tint) continue;
      context.fillStyle = tint;
      context.fillRect(0, 0, canvas.width, canvas.height);
    }
    // A pixel for each tile, stretched, gives the edge of sight its soft border.
    const veil = newSurface(box.width, box.height);
    veil.putImageData(shade, 0, 0);
    context.drawImage(veil.canvas, 0, 0, canvas.width, canvas.height);
    return canvas;
  }

  /** @typedef {{x: number, y: number, left: number, top: number, pieces: (string | number)[]}} Placed */

  /**
   * Each colour spills a little over the lower ones, which rounds coasts and the edges of woods.
   * @param {Placed[]} cells
   */
  #paintColours(cells) {
    const context = this.#context, size = this.#size, spill = Math.round(size / 8);
    const grounds = new Map(cells.map(({ x, y, pieces }) =>
      [keyOf(x, y), pieces.some(isMasonry) ? undefined : pieces.filter(isGround).at(-1)]));
    const present = new Set(grounds.values());
    for (const ground of GROUND_ORDER.filter((ground) => present.has(ground))) {
      context.fillStyle = groundColour(ground);
      for (const { x, y, left, top } of cells) {
        if (grounds.get(keyOf(x, y)) !== ground) continue;
        if (SIDES.every((way) => grounds.get(keyOf(x + way.x, y + way.y)) === ground)) {
          context.fillRect(left, top, size, size);
        } else {
          context.beginPath();
          context.roundRect(left - spill, top - spill, size + 2 * spill, size + 2 * spill, 3 * spill);
          context.fill();
        }
      }
    }
  }

  /**
   * A tile has only its uppermost path, so the water under a bridge is told from its neighbours.
   * @param {number} x
   * @param {number} y
   * @param {string | number} [top]
   */
  #watersUnder(x, y, top) {
    if (!String(top).includes("road:")) return [];
    return SIDES.flatMap((way, side) => {
      const [type, joins] = String(this.#scene.cells.get(keyOf(x + way.x, y + way.y))?.pieces[1]).split(":");
      return (type === "river" || type === "stream") && Number(joins) & (1 << (side ^ 2)) ? [`${type}:${1 << side}`] : [];
    });
  }

  /** @param {Placed} cell */
  #paintPieces({ x, y, left, top, pieces }) {
    const variant = (Math.imul(Math.imul(x, 73856093) ^ Math.imul(y, 19349663), 2654435761) >>> 20) % VARIANTS;
    for (const piece of [...this.#watersUnder(x, y, pieces.at(-1)), ...pieces]) {
      if (typeof piece === "number") {
        this.#art.draw(this.#context, piece, left, top, this.#size);
      } else if (piece === pieces.at(-1) || !isGround(piece)) {
        const sprite = this.#sprites.get(piece + variant) ?? paintPiece(piece, variant, this.#size);
        this.#sprites.set(piece + variant, sprite);
        this.#context.drawImage(sprite, left, top);
      }
    }
  }
}
