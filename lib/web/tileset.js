// The page's own tiles, drawn in code so that they are sharp at any size.
import { Brush, hashOf } from "./brush.js";

/** @typedef {(brush: Brush) => void} Painter */

const SHADOW = "#00000038", SQUARE = "M0 0h32v32H0z";

/** @type {(colour: string, count: number) => Painter} */
const tufts = (colour, count) => (b) => b.scatter(count, (x, y) => b.line(colour, 1, `M${x - 2} ${y - 3}l2 3l2-4`));
/** @type {(colour: string) => Painter} */
const waves = (colour) => (b) => b.scatter(2, (x, y) => b.line(colour, 1.2, `M${x - 4} ${y}q2.5-2.5 5 0t5 0`));
/** @type {(colour: string) => Painter} */
const pebbles = (colour) => (b) => b.scatter(4, (x, y) => b.oval(colour, x, y, b.between(0.7, 1.6), 0.8));

/** @type {(dark: string, light: string) => Painter} */
const tree = (dark, light) => (b) => {
  const x = b.between(13, 19), y = b.between(11, 14);
  b.oval(SHADOW, x + 1, y + 14, 9, 3).line("#5b4028", 3.5, `M${x} ${y}v13`);
  b.oval(dark, x - 5, y + 3, 6.5).oval(dark, x + 5, y + 3, 6.5).oval(dark, x, y - 2, 8).oval(light, x - 2, y - 3, 5, 4.5);
};

/** @type {(snow: boolean) => Painter} */
const peak = (snow) => (b) => {
  const x = b.between(13, 19), y = snow ? 1 : b.between(4, 8);
  b.fill("#a39d93", `M1 29L${x} ${y}L31 29z`).fill("#67625d", `M${x} ${y}L31 29H${x + 2}l-3-10z`);
  if (snow) b.fill("#f3f6f8", `M${x} ${y}l5.5 11l-4-2l-2 3l-2-3l-3 1z`);
};

/**
 * Each ground's colour, and what stands on it. A later one overlaps the edge of an earlier.
 * @type {Map<string, [string, Painter]>}
 */
const GROUNDS = new Map([
  ["deep-water", ["#23517f", waves("#36699b")]],
  ["water", ["#3c7fb1", waves("#74b0d8")]],
  ["beach", ["#d6c48c", pebbles("#b5a26c")]],
  ["marsh", ["#51714f", (b) => b.scatter(3, (x, y) =>
    b.oval("#47798a", x, y, 5, 2).line("#a3b368", 1, `M${x + 3} ${y}v-6m2 6l1-4`))]],
  ["desert", ["#d9b26a", (b) => b.scatter(2, (x, y) => b.line("#bb914c", 1.2, `M${x - 5} ${y}q6-5 12 0`))]],
  ["road", ["#b5a382", pebbles("#94835f")]],
  ["field", ["#6b9c4b", (b) => {
    tufts("#86b65f", 3)(b);
    if (b.between(0, 1) < 0.2) b.scatter(2, (x, y) => b.oval("#f1e7b0", x, y, 1.1));
  }]],
  ["tundra", ["#c3cfcd", tufts("#92a39b", 2)]],
  ["forest", ["#507f3e", tree("#27592e", "#3b7a3b")]],
  ["taiga", ["#587a5c", (b) => {
    const x = b.between(12, 20);
    b.oval(SHADOW, x + 1, 28, 8, 2.5).line("#4e3824", 3, `M${x} 20v8`);
    b.fill("#1f4c3c", `M${x} 2l6 11h-3l7 11h-20l7-11h-3z`).fill("#2f6850", `M${x} 2v22h-10l7-11h-3z`);
  }]],
  ["jungle", ["#35753f", tree("#14532f", "#2c9148")]],
  ["hills", ["#869c52", (b) => b.scatter(2, (x, y) =>
    b.fill("#687f3f", `M${x - 7} ${y + 3}q8-15 16 0z`).fill("#a3b668", `M${x - 7} ${y + 3}q6-13 11 0z`))]],
  ["mountain", ["#7d7b6c", peak(false)]],
  ["high-mountain", ["#8e9196", peak(true)]],
  ["cave", ["#6d6259", pebbles("#4c443e")]],
  ["city", ["#9a958b", (b) => b.line("#827d74", 1, "M0 8h32M0 24h32M8 8v16M24 8v16M16 0v8M16 24v8")]],
  ["inside", ["#a5804f", (b) => b.line("#87663b", 1, "M0 4h32M0 12h32M0 20h32M0 28h32M9 4v8M23 12v8M13 20v8")]],
]);

/** @param {Brush} b */
function wall(b) {
  b.fill("#403d3c", SQUARE);
  for (let row = 0; row < 3; row++)
    for (let x = row % 2 ? -8 : 0; x < 32; x += 16) {
      const top = 0.6 + (row * 32) / 3;
      b.fill(`hsl(30 6% ${x % 16 && x !== 8 ? 47 : b.between(42, 53)}%)`, `M${x + 0.6} ${top}h14.8v9.5h-14.8z`);
      b.fill("#ffffff20", `M${x + 0.6} ${top}h14.8v1.5h-14.8z`);
    }
  return b;
}

/** @type {Map<string, Painter>} */
const THINGS = new Map([
  ["wall", wall],
  ["door", (b) => wall(b).fill("#2b211a", "M5 32V14a11 11 0 0 1 22 0v18z").fill("#96622f", "M7 32V14a9 9 0 0 1 18 0v18z")
    .line("#6b4320", 1, "M13 6v26M19 6v26").line("#3b3530", 1.6, "M8 14h16M8 26h16").oval("#f0cd6b", 22, 20, 1.5)],
  ["window", (b) => wall(b).fill("#4a3320", "M7 6h18v19H7z").fill("#9fd2ea", "M9 8h14v15H9z")
    .fill("#ffffff70", "M9 8h9l-9 10z").line("#4a3320", 1.5, "M16 8v15M9 15.5h14").fill("#b9b2a6", "M5 25h22v2.5H5z")],
  ["landmark", (b) => b.oval(SHADOW, 17, 28, 12, 3).fill("#c9c3b6", "M6 28l1-17h6l1 17zM19 28l1-17h6l1 17z")
    .fill("#918b80", "M11 11h2l1 17h-3zM24 11h2l1 17h-3z").fill("#ddd7ca", "M4 12l1-6h23l1 6z")],
]);

/** @type {Map<string, [string, string, number]>} Each path's edge, middle and width. */
const PATHS = new Map([
  ["road", ["#857659", "#d2c4a2", 14]], ["dirt-road", ["#7c5c36", "#a98050", 10]],
  ["river", ["#79b3d6", "#3c7fb1", 20]], ["stream", ["#79b3d6", "#4c92c4", 6]],
]);

/** Other words that a map may have for these tiles. */
const SYNONYMS = new Map([
  ["grass", "field"], ["sand", "beach"], ["snow", "tundra"], ["tree", "forest"], ["swamp", "marsh"],
  ["floor", "inside"], ["wood", "inside"], ["stone", "city"], ["path", "road"], ["dirt", "road"],
  ["rock", "mountain"], ["underwater", "deep-water"],
]);

/** @param {string} word A tile's class. Returns "" if the page has no such tile. */
export function pieceNamed(word) {
  const name = SYNONYMS.get(word.toLowerCase()) ?? word.toLowerCase();
  return GROUNDS.has(name) || THINGS.has(name) ? name : "";
}

/** @param {string} terrain */
export const groundColour = (terrain) => GROUNDS.get(pieceNamed(terrain))?.[0] ?? "#6d675a";

/** @param {string | number} piece These fill their tile, and keep its edges straight. */
export const isMasonry = (piece) => piece === "wall" || piece === "door" || piece === "window";

/** @param {string | number} piece */
export const isGround = (piece) => typeof piece === "string" && GROUNDS.has(piece);

export const GROUND_ORDER = [...GROUNDS.keys()];

/**
 * @param {Brush} b
 * @param {string} piece "road:5" goes on to the sides that the bits name: north, east, south, west.
 */
function paintPath(b, piece) {
  const [type, joins] = piece.split(":"), look = PATHS.get(type);
  if (!look) return;
  const ends = ["16 -9", "41 16", "16 41", "-9 16"].filter((_, side) => (Number(joins) >> side) & 1);
  const path = `M16 16h0.1${ends.map((end) => `M16 16L${end}`).join("")}`;
  b.line(look[0], look[2] + 3, path).line(look[1], look[2], path);
}

/**
 * All of a piece but its ground's colour.
 * @param {string} piece
 * @param {number} variant
 * @param {number} size In pixels.
 */
export function paintPiece(piece, variant, size) {
  const brush = new Brush(size, hashOf(piece + variant));
  (GROUNDS.get(piece)?.[1] ?? THINGS.get(piece) ?? ((b) => paintPath(b, piece)))(brush);
  return brush.context.canvas;
}
