// From text with SGR colour sequences to spans. Only numbers from a sequence ever become style.
import { make } from "./dom.js";

/** The sixteen colours, light enough to read on the page. */
const PALETTE = [
  "#6a665d", "#e5766b", "#8fc268", "#dcb860", "#769fe8", "#c792dd", "#68c5c5", "#dcd7cb",
  "#928d80", "#ff9a8d", "#b4e78c", "#f7dc8a", "#9dbfff", "#e4b3f5", "#92e6e6", "#ffffff",
];

// eslint-disable-next-line no-control-regex -- That is how a sequence begins.
const SEQUENCE = /\x1b\[([0-9;]*)m/g;

/** @param {string} text */
export const plain = (text) => text.replace(SEQUENCE, "");

/** @param {number} index Of the 256 colours. */
function indexed(index) {
  if (index < 16) return PALETTE[index];
  if (index >= 232) return `rgb(${Array(3).fill(8 + 10 * (index - 232))})`;
  const levels = [36, 6, 1].map((weight) => Math.floor((index - 16) / weight) % 6);
  return `rgb(${levels.map((level) => level && 55 + 40 * level)})`;
}

/** @type {Record<number, Partial<CSSStyleDeclaration>>} */
const SWITCHES = {
  1: { fontWeight: "bold" }, 2: { opacity: "0.7" }, 22: { fontWeight: "", opacity: "" },
  3: { fontStyle: "italic" }, 23: { fontStyle: "" },
  4: { textDecoration: "underline" }, 24: { textDecoration: "" },
  39: { color: "" }, 49: { backgroundColor: "" },
};

/** It keeps its colours from one line to the next, as a terminal does. */
export class Pen {
  /** @type {Partial<CSSStyleDeclaration> | null} */
  #style = null;

  /** @param {string} line */
  write(line) {
    /** @type {(Node | string)[]} */
    const nodes = [];
    line.split(SEQUENCE).forEach((part, index) => {
      if (index % 2) return this.#apply(part.split(";").map(Number));
      if (!part) return;
      const span = this.#style && make("span", {}, part);
      if (span) Object.assign(span.style, this.#style);
      nodes.push(span ?? part);
    });
    return nodes;
  }

  /** @param {number[]} codes */
  #apply(codes) {
    while (codes.length) {
      const code = codes.shift() ?? 0, tens = Math.floor(code / 10), unit = code % 10;
      let change = SWITCHES[code];
      if ([3, 4, 9, 10].includes(tens) && unit < 9) {
        const colour = unit < 8 ? PALETTE[unit + (tens >= 9 ? 8 : 0)]
          : codes.shift() === 5 ? indexed(codes.shift() ?? 0)
          : `rgb(${codes.splice(0, 3)})`;
        change = { [tens % 3 ? "backgroundColor" : "color"]: colour };
      }
      this.#style = code ? { ...this.#style, ...change } : null;
    }
  }
}
