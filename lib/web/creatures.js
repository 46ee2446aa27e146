// The page's own figures. A word of a creature's name picks its shape, and the name its colour.
import { Brush, hashOf } from "./brush.js";

/** @typedef {(brush: Brush, colour: string) => void} Shape */

const INK = "#1d1a17", SKIN = "#f0c8a0";

/** @type {(b: Brush, colour: string, path: string) => Brush} */
const outlined = (b, colour, path) => b.line(INK, 2, path).fill(colour, path);

/** @type {Shape} */
function person(b, colour) {
  b.line(INK, 3.5, "M13 23v5M19 23v5");
  outlined(b, colour, "M9 24q0-11 7-11t7 11z").fill("#00000040", "M9.3 20h13.4v2H9.2z");
  b.oval(INK, 16, 9, 6.2).oval(SKIN, 16, 9, 5.2).fill("#6b4424", "M10.8 9a5.2 5.4 0 0 1 10.4 0q-4-1-6-3q-1 2-4.4 3z");
  b.oval(INK, 14.5, 10.3, 0.8).oval(INK, 18.5, 10.3, 0.8);
}

/** @type {Shape} */
function rodent(b) {
  b.line("#d9a0a0", 1.5, "M7 24q-6-1-4-8").line(INK, 2, "M11 26v2M19 26v2");
  outlined(b, "#948a80", "M6 25q0-10 10-10q7 0 13 8q-4 3-10 3z");
  b.oval(INK, 20, 15, 3.4).oval("#d9a0a0", 20, 15, 2.4).oval(INK, 24, 20.5, 1).oval("#e88f98", 29, 23, 1.3);
}

/** @type {Shape} */
function beast(b, colour) {
  b.line(INK, 3, "M8 21v7M12 21v7M19 21v7M22 21v7M7 16q-4-1-4-6");
  outlined(b, colour, "M6 22q-2-8 5-8h8l2-8l3 4l6 4q-1 3-5 3q0 6-4 6z").oval(INK, 24.5, 12.8, 1);
}

/** @type {Shape} */
function bird(b, colour) {
  b.line("#d99a33", 1.4, "M14 23v5M18 23v5").fill("#f0b23e", "M24 9l6 2l-6 2z");
  outlined(b, "#e6e2d8", "M3 14l12 0q0-8 6-8q5 1 4 8q-1 10-10 10q-7 0-12-10z");
  b.fill(colour, "M8 16h12q-1 6-6 5q-4-1-6-5z").oval(INK, 22, 10, 1);
}

/** @type {Shape} */
function serpent(b, colour) {
  const body = "M4 26q6 3 12 0t-2-8t7-9";
  b.line(INK, 6.5, body).oval(INK, 23, 9, 5.5, 4.3).line(colour, 4.5, body).oval(colour, 23, 9, 4.5, 3.3).oval(INK, 24, 8, 1);
}

/** @type {Shape} */
function crawler(b, colour) {
  b.line(INK, 1.6, "M16 20L6 13l-3 6M16 20L5 21l-1 6M16 21l-7 3v4M16 20l10-7l3 6M16 20l11 1l1 6M16 21l7 3v4");
  b.oval(INK, 16, 19, 8, 6.5).oval(colour, 16, 19, 7, 5.5).oval("#fff", 13.5, 20, 1.3).oval("#fff", 18.5, 20, 1.3);
}

/** @type {Shape} */
function blob(b, colour) {
  outlined(b, colour, "M5 27q-1-13 5-16l-1-5l5 3h4l5-3l-1 5q6 3 5 16z");
  b.oval("#fff", 12.5, 17, 2.5).oval("#fff", 20, 17, 2.5).oval(INK, 13, 17.3, 1.2).oval(INK, 20.5, 17.3, 1.2).line(INK, 1.2, "M13 23h7");
}

/** @type {[Shape, string][]} */
const WORDS = [
  [rodent, "rat mouse rabbit hare vole mole squirrel"],
  [beast, "wolf dog hound fox cat bear boar deer stag horse sheep goat cow lion pig beast"],
  [bird, "bird gull crow raven hawk eagle owl hen chicken duck goose heron bat"],
  [serpent, "snake serpent adder viper eel worm dragon lizard"],
  [crawler, "spider crab beetle ant scorpion"],
  [person, "man woman guard keeper merchant trader smith innkeeper shepherd farmer bandit knight villager npc hero"],
];
const SHAPES = new Map(WORDS.flatMap(([shape, words]) => words.split(" ").map((word) => [word, shape])));

/**
 * @param {{kind: string, name: string, isPlayer: boolean}} figure
 * @param {boolean} isYou
 * @param {number} size In pixels.
 */
export function paintFigure({ kind, name, isPlayer }, isYou, size) {
  const words = `${kind} ${name}`.toLowerCase().split(/\P{L}+/u);
  const shape = isPlayer ? person : words.map((word) => SHAPES.get(word)).find(Boolean) ?? blob;
  const hue = hashOf(name) % 360, brush = new Brush(size, 0);
  const colour = isYou ? "#e0523f" : isPlayer ? `hsl(${170 + hue / 3} 60% 58%)`
    : shape === beast ? `hsl(${20 + hue / 18} 30% 55%)` : `hsl(${hue} 42% 56%)`;
  shape(brush.oval("#00000045", 16, 28.5, 10, 3), colour);
  return brush.context.canvas;
}
