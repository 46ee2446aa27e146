// A Tiled map's own tilesets.
import { pieceNamed } from "./tileset.js";

const NUMBER_BITS = 0x0fffffff, FLIP_ACROSS = 1 << 31, FLIP_DOWN = 1 << 30, FLIP_DIAGONAL = 1 << 29;

/**
 * @typedef {object} Tileset
 * @property {number} firstgid
 * @property {number} tilewidth
 * @property {number} tileheight
 * @property {number} [margin]
 * @property {number} [spacing]
 * @property {number} [image]
 * @property {Record<number, {class: string, image?: number}>} tiles
 */

/** @param {string | null} url */
async function loadImage(url) {
  if (!url) return null;
  const image = Object.assign(new Image(), { src: url });
  return image.decode().then(() => image, () => null);
}

export class TiledArt {
  /** @type {Tileset[]} The highest `firstgid` first. */
  #tilesets = [];
  /** @type {(HTMLImageElement | null)[]} */
  #images = [];
  #grid = { width: 1, height: 1 };

  async load() {
    const response = await fetch("art/tilesets.json");
    if (!response.ok) return;
    const { tilesets, images, tilewidth, tileheight } = await response.json();
    this.#images = await Promise.all(images.map(loadImage));
    this.#tilesets = tilesets.sort((/** @type {Tileset} */ a, /** @type {Tileset} */ b) => b.firstgid - a.firstgid);
    this.#grid = { width: tilewidth, height: tileheight };
  }

  /**
   * What a cell is drawn from: its numbers where they have images, and otherwise the page's own tiles.
   * @param {import("./scene.js").Cell} cell
   */
  piecesOf({ pieces, blocked }) {
    const found = pieces.map((piece) => {
      if (typeof piece === "string") return piece;
      const tile = this.#find(piece);
      return tile?.image ? piece : pieceNamed(tile?.class ?? "");
    });
    // A wall must never look like open ground, whatever is missing.
    const top = found.at(-1), known = found.filter(Boolean);
    return blocked && !top ? [...known, "wall"] : known.length ? known : ["field"];
  }

  /**
   * A tile that is larger than the grid stands on the bottom left corner of its cell, as in Tiled.
   * @param {CanvasRenderingContext2D} context
   * @param {number} number
   * @param {number} left
   * @param {number} top
   * @param {number} size Of a cell, in pixels.
   */
  draw(context, number, left, top, size) {
    const tile = this.#find(number);
    if (!tile?.image) return;
    const width = (tile.width * size) / this.#grid.width, height = (tile.height * size) / this.#grid.height;
    const [across, down] = number & FLIP_DIAGONAL ? [height, width] : [width, height];
    context.save();
    context.imageSmoothingEnabled = width < tile.width;
    context.translate(left + across / 2, top + size - down / 2);
    context.scale(number & FLIP_ACROSS ? -1 : 1, number & FLIP_DOWN ? -1 : 1);
    if (number & FLIP_DIAGONAL) context.transform(0, 1, 1, 0, 0, 0);
    context.drawImage(tile.image, tile.x, tile.y, tile.width, tile.height, -width / 2, -height / 2, width, height);
    context.restore();
  }

  /** @param {number} number */
  #find(number) {
    const tileset = this.#tilesets.find(({ firstgid }) => firstgid <= (number & NUMBER_BITS));
    if (!tileset) return null;
    const { tilewidth: width, tileheight: height, margin = 0, spacing = 0 } = tileset;
    const id = (number & NUMBER_BITS) - tileset.firstgid, tile = tileset.tiles[id];
    const own = this.#images[tile?.image ?? -1], sheet = this.#images[tileset.image ?? -1];
    if (own) return { ...tile, image: own, x: 0, y: 0, width: own.width, height: own.height };
    const columns = Math.max(1, Math.floor(((sheet?.width ?? 0) - margin + spacing) / (width + spacing)));
    return {
      ...tile, image: sheet, width, height,
      x: margin + (id % columns) * (width + spacing), y: margin + Math.floor(id / columns) * (height + spacing),
    };
  }
}
