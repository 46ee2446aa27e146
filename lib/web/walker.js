// Walking on tiles, by a key that is held or towards a tile that was clicked. One step is asked for
// at a time, no faster than the world allows.
import { COMPASS, firstStep, keyOf } from "./ways.js";

/** @typedef {import("./ways.js").Direction} Direction */

/** A step that has had no answer in this time is taken to be refused. */
const PATIENCE = 1500;

export class Walker {
  /** @type {Direction[]} The keys that are down, the latest last. */
  #held = [];
  /** @type {Direction | null} A key that was pressed too soon after the last step. */
  #queued = null;
  #readyAt = 0;
  /** @type {{from: number, until: number} | null} */
  #awaited = null;
  #timer = 0;
  #scene;
  #step;

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {(direction: Direction) => number} step Takes one, and says in how long the next may follow.
   */
  constructor(scene, step) {
    this.#scene = scene;
    this.#step = step;
    scene.addEventListener("change", () => this.#awaited && queueMicrotask(() => this.#go()));
    addEventListener("keyup", ({ code }) => (this.#held = this.#held.filter(({ keys }) => !keys.includes(code))));
    addEventListener("blur", () => (this.#held = []));
  }

  /**
   * @param {Direction} direction
   * @param {boolean} held Whether the key has begun to repeat.
   */
  press(direction, held) {
    this.#scene.goal = null;
    if (!held) {
      this.#queued = direction;
      this.#awaited = null;
    }
    if (held || this.#held.length) this.#held = [...this.#held.filter((other) => other !== direction), direction];
    this.#go();
  }

  /** @param {import("./ways.js").Point} tile */
  headFor(tile) {
    this.stop();
    this.#scene.goal = tile;
    this.#go();
  }

  stop() {
    this.#held = [];
    this.#queued = this.#awaited = this.#scene.goal = null;
    this.#scene.changed();
  }

  #go() {
    clearTimeout(this.#timer);
    const scene = this.#scene, now = performance.now(), at = scene.me?.at;
    if (!at) return;
    const here = keyOf(at.x, at.y);
    if (this.#awaited?.from !== here) this.#awaited = null;
    if (this.#awaited && now >= this.#awaited.until) return this.stop();
    const wait = (this.#awaited?.until ?? this.#readyAt) - now;
    if (wait > 0) {
      this.#timer = setTimeout(() => this.#go(), Math.ceil(wait));
      return;
    }
    const direction = this.#queued ?? this.#held.at(-1) ?? (scene.goal && this.#towards(here, scene.goal));
    if (!direction) return this.stop();
    this.#queued = null;
    this.#awaited = { from: here, until: now + PATIENCE };
    this.#readyAt = now + this.#step(direction);
    this.#go();
  }

  /**
   * @param {number} here
   * @param {import("./ways.js").Point} goal
   */
  #towards(here, goal) {
    const { cells } = this.#scene;
    return firstStep(here, keyOf(goal.x, goal.y), (key) => COMPASS
      .map((way) => /** @type {[Direction, number]} */ ([way, key + keyOf(way.x, way.y)]))
      .filter(([, next]) => cells.get(next)?.blocked === false));
  }
}
