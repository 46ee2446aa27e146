// Directions, and the shortest way between two places. On the page, north is y - 1.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {name: string, short: string, keys: string[]}} Direction */

/** @type {Direction[]} The straight ones come first, so a route prefers them. */
export const COMPASS = [
  { name: "north", short: "n", x: 0, y: -1, keys: ["Numpad8", "ArrowUp", "KeyW"] },
  { name: "east", short: "e", x: 1, y: 0, keys: ["Numpad6", "ArrowRight", "KeyD"] },
  { name: "south", short: "s", x: 0, y: 1, keys: ["Numpad2", "ArrowDown", "KeyS"] },
  { name: "west", short: "w", x: -1, y: 0, keys: ["Numpad4", "ArrowLeft", "KeyA"] },
  { name: "northeast", short: "ne", x: 1, y: -1, keys: ["Numpad9", "KeyE"] },
  { name: "northwest", short: "nw", x: -1, y: -1, keys: ["Numpad7", "KeyQ"] },
  { name: "southeast", short: "se", x: 1, y: 1, keys: ["Numpad3", "KeyC"] },
  { name: "southwest", short: "sw", x: -1, y: 1, keys: ["Numpad1", "KeyZ"] },
];

const LONG_NAMES = new Map([["u", "up"], ["d", "down"]]);
for (const { short, name } of COMPASS) LONG_NAMES.set(short, name);

/** @param {string} exit A key of Room.Info's exits. */
export const exitName = (exit) => LONG_NAMES.get(exit) ?? exit;

/** Coordinates run to a million either way. */
export const keyOf = (/** @type {number} */ x, /** @type {number} */ y) => x * 4e6 + y;

/** The steps between two tiles. */
export const distance = (/** @type {Point} */ a, /** @type {Point} */ b) =>
  Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

/**
 * The first step of a shortest route, or null if there is none.
 * @template Step
 * @param {number} from
 * @param {number} to
 * @param {(place: number) => [Step, number][]} ways Each step from a place, and where it leads.
 */
export function firstStep(from, to, ways) {
  /** @type {Map<number, Step | null>} A loop over a Map also meets what is added to it meanwhile. */
  const reached = new Map([[from, null]]);
  for (const [place, first] of reached) {
    if (place === to) return first;
    for (const [step, next] of ways(place)) if (!reached.has(next)) reached.set(next, first ?? step);
  }
  return null;
}
