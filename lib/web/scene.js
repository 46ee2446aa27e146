// What the character can see: the ground and the figures on it. It draws nothing. North is y - 1
// here, so a wilderness is turned over on its way in.
import { distance, keyOf } from "./ways.js";

/** Ground that has gone from view is remembered, up to this many tiles. */
const MOST_CELLS = 40_000, KEPT_REACH = 60;

/** @typedef {import("./ways.js").Point} Point */
/**
 * A piece is one of the page's own tiles by name, or a Tiled map's by number.
 * @typedef {Point & {blocked: boolean, pieces: (string | number)[]}} Cell
 */
/**
 * @typedef {object} Figure
 * @property {string} id
 * @property {string} kind
 * @property {string} name
 * @property {boolean} isPlayer
 * @property {Point} at
 * @property {Point} from Where its glide to `at` began,
 * @property {number} since and when.
 * @property {number} [health] From 0 to 1.
 */

export class Scene extends EventTarget {
  /** @type {string | null} Null when there is nothing to draw. */
  map = null;
  isWild = false;
  /** @type {Map<number, Cell>} */
  cells = new Map();
  /** @type {Map<string, Figure>} */
  figures = new Map();
  /** @type {{at: Point, text: string, since: number}[]} Words that rise from a tile. */
  marks = [];
  /** @type {Point | null} Where a click is taking the player. */
  goal = null;
  /** The ids of the player's own figure, and of the one that it has chosen. */
  you = "";
  chosen = "";
  centre = { x: 0, y: 0 };
  reach = 10;
  light = "day";
  sky = "clear";
  stepMillis = 160;
  /** Rises whenever the ground must be drawn again. */
  edition = 0;
  /** @type {number[] | null} */
  #seen = null;

  get me() {
    return this.figures.get(this.you);
  }

  clear() {
    this.map = this.goal = null;
    this.cells.clear();
    this.figures.clear();
    this.changed();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {any} message A "tiles" message. */
  take(message) {
    if (this.map !== null && message.map !== this.map) this.clear();
    if (message.map === null) return;
    this.map = message.map;
    this.#seen = message.seen ?? null;
    this.isWild = Boolean(message.seen);
    const north = this.isWild ? -1 : 1;
    const turn = (/** @type {Point} */ { x, y }) => ({ x, y: north * y || 0 });
    this.centre = turn(message.at);
    this.reach = message.reach;
    for (const [x, y, ...pieces] of message.cells) {
      const blocked = this.isWild ? pieces.length === 1 && pieces[0] === "deep-water" : pieces.shift() === 1;
      this.cells.set(keyOf(x, north * y), { ...turn({ x, y }), blocked, pieces });
    }
    if (this.cells.size > MOST_CELLS)
      for (const [key, cell] of this.cells) if (distance(cell, this.centre) > KEPT_REACH) this.cells.delete(key);
    if (this.isWild) {
      ({ light: this.light, sky: this.sky } = message);
      this.place({ id: (this.you = "you"), kind: "player", name: "", isPlayer: true, at: this.centre });
      for (const id of message.leave) this.figures.delete(id);
      for (const figure of message.enter) this.place({ ...figure, isPlayer: figure.kind === "player", at: turn(figure.at) });
    } else {
      this.stepMillis = message.step_micros / 1000;
    }
    this.edition++;
    this.changed();
  }

  /**
   * Adds or changes a figure. It glides to a tile that is near, and jumps to any other.
   * @param {Omit<Figure, "from" | "since">} figure
   */
  place(figure) {
    const old = this.figures.get(figure.id), now = performance.now();
    const steps = old ? distance(old.at, figure.at) : Infinity;
    const glide = old && steps === 0 ? old
      : old && steps <= 2 ? { from: this.positionOf(old, now), since: now }
      : { from: figure.at, since: -Infinity };
    this.figures.set(figure.id, { ...figure, from: glide.from, since: glide.since });
  }

  /**
   * From 0 to 1.
   * @param {Figure} figure
   * @param {number} now
   */
  progressOf(figure, now) {
    return Math.max(0, Math.min((now - figure.since) / Math.min(Math.max(this.stepMillis, 120), 400), 1));
  }

  /**
   * @param {Figure} figure
   * @param {number} now
   */
  positionOf(figure, now) {
    const { from, at } = figure, share = this.progressOf(figure, now);
    return { x: from.x + (at.x - from.x) * share, y: from.y + (at.y - from.y) * share };
  }

  /** @param {Point} tile */
  sees(tile) {
    if (distance(tile, this.centre) > this.reach) return false;
    const row = this.#seen?.[this.centre.y - tile.y + this.reach];
    return row === undefined || ((row >> (tile.x - this.centre.x + this.reach)) & 1) === 1;
  }
}
