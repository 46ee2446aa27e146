// The map of visited rooms. It is laid out afresh around the player, so a world need not fit a grid.
import { byId, kept } from "./dom.js";
import { groundColour } from "./tileset.js";
import { COMPASS, exitName, firstStep, keyOf } from "./ways.js";

const MOST_ROOMS = 5000, REACH = 6, PITCH = 34, ROOM_SIZE = 20, STEP_PATIENCE = 3000;

/** @typedef {{name: string, terrain: string, exits: Record<string, number>, doors?: Record<string, string>}} Room */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export class Atlas {
  #svg = byId("map", SVGSVGElement);
  /** @type {Map<number, Room>} By num, the latest visited last. */
  #rooms = new Map();
  #owner = "";
  #here = -1;
  /** @type {{to: number, until: number} | null} */
  #journey = null;
  #walk;

  /** @param {(exit: string) => void} walk */
  constructor(walk) {
    this.#walk = walk;
    document.addEventListener("visibilitychange", () => this.#save());
  }

  /** @param {string} character Each has a map of its own. */
  belongTo(character) {
    if (character === this.#owner) return;
    // The character's first room is told before its name.
    const room = this.#rooms.get(this.#here);
    this.#save();
    this.#owner = character;
    this.#rooms = new Map(kept("localStorage", `map:${character}`).get());
    if (room) this.#rooms.set(this.#here, room);
    this.#draw();
  }

  /** @param {Room & {num: number, details: string[]}} info */
  visit({ num, name, terrain, exits, doors, details }) {
    const known = this.#rooms.get(num), moved = num !== this.#here;
    this.#here = num;
    this.#rooms.delete(num);
    if (num >= 0) this.#rooms.set(num, known && details.includes("dark") ? known : { name, terrain, exits, doors });
    if (this.#rooms.size > MOST_ROOMS) this.#rooms.delete(this.#rooms.keys().next().value ?? -1);
    this.#draw();
    if (moved && this.#journey && performance.now() < this.#journey.until) this.#travel(this.#journey.to);
  }

  stop() {
    this.#journey = null;
  }

  #save() {
    if (this.#owner) kept("localStorage", `map:${this.#owner}`).set([...this.#rooms]);
  }

  /** @param {number} to */
  #travel(to) {
    const exit = firstStep(this.#here, to, (num) => Object.entries(this.#rooms.get(num)?.exits ?? {}));
    this.#journey = exit ? { to, until: performance.now() + STEP_PATIENCE } : null;
    if (exit) this.#walk(exitName(exit));
  }

  #draw() {
    const places = new Map([[this.#here, { x: 0, y: 0 }]]), taken = new Set([keyOf(0, 0)]);
    const lines = [], boxes = [];
    for (const [num, { x, y }] of places) {
      const room = this.#rooms.get(num);
      if (!room) continue;
      for (const way of COMPASS) {
        const to = room.exits[way.short], next = { x: x + way.x, y: y + way.y };
        if (to === undefined) continue;
        // Each room draws its half of a passage, so an exit not yet taken shows as a stub.
        lines.push(shape("line", {
          x1: x * PITCH, y1: y * PITCH, x2: (x + way.x / 2) * PITCH, y2: (y + way.y / 2) * PITCH,
          class: room.doors?.[way.short] ? "door" : "",
        }));
        if (!this.#rooms.has(to) || places.has(to) || taken.has(keyOf(next.x, next.y)) ||
            Math.max(Math.abs(next.x), Math.abs(next.y)) > REACH) continue;
        places.set(to, next);
        taken.add(keyOf(next.x, next.y));
      }
      const box = shape("rect", {
        x: x * PITCH - ROOM_SIZE / 2, y: y * PITCH - ROOM_SIZE / 2, width: ROOM_SIZE, height: ROOM_SIZE, rx: 5,
        fill: groundColour(room.terrain), class: num === this.#here ? "here" : "",
      }, shape("title", {}, room.name));
      box.onclick = () => this.#travel(num);
      const stairs = ("u" in room.exits ? "▲" : "") + ("d" in room.exits ? "▼" : "");
      boxes.push(box, shape("text", { x: x * PITCH, y: y * PITCH + 3 }, stairs));
    }
    this.#svg.replaceChildren(...lines, ...boxes);
  }
}
