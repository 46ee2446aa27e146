// The game's text. Lines are kept in blocks, and the browser lays out only the blocks in view.
import { byId, make } from "./dom.js";
import { Pen, plain } from "./sgr.js";

const BLOCK_LINES = 100, MOST_BLOCKS = 200, MOST_SPOKEN = 30, WORDS_FROM_LINES = 200;

/**
 * A row of a map is mostly not letters, and must not be wrapped.
 * @param {string} line
 */
const isArt = (line) => line.length >= 24 && line.replace(/[a-z0-9]/gi, "").length > 0.8 * line.length &&
  !/\p{L}{4}/u.test(line);

export class Log {
  #element = byId("log");
  #spoken = byId("spoken");
  #toEnd = byId("to-end");
  #pen = new Pen();
  /** @type {HTMLElement | null} The last line, if it is a prompt that has had no answer. */
  #prompt = null;
  /** @type {string[]} */
  #recent = [];
  #following = true;
  #scrollDue = false;
  #lastTop = 0;

  constructor() {
    const log = this.#element;
    log.onscroll = () => {
      const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
      if (atEnd || log.scrollTop < this.#lastTop) this.#following = atEnd;
      this.#lastTop = log.scrollTop;
      if (atEnd) this.#toEnd.hidden = true;
    };
    this.#toEnd.onclick = () => this.follow();
    new ResizeObserver(() => this.#scrollSoon()).observe(log);
  }

  /**
   * @param {string} text
   * @param {boolean} [endsInPrompt]
   */
  write(text, endsInPrompt) {
    const lines = text.split("\n"), last = lines.pop() ?? "";
    // News takes the place of a waiting prompt, and of the line break that would have ended it.
    if (this.#prompt && lines[0] === "") lines.shift();
    const gap = this.#prompt?.previousElementSibling;
    if (gap && !gap.textContent) gap.remove();
    this.#prompt?.remove();
    this.#prompt = null;
    for (const line of lines) this.#add(line, isArt(plain(line)) ? "art" : "");
    if (last) {
      const line = this.#add(last, endsInPrompt ? "prompt" : "");
      if (endsInPrompt) this.#prompt = line;
    }
    this.#speak(plain(text));
    this.#toEnd.hidden = this.#following;
  }

  /** @param {string} line What the player typed. */
  echo(line) {
    (this.#prompt ?? this.#add("", "prompt")).append(make("span", { className: "typed" }, line));
    this.#prompt = null;
    this.follow();
  }

  /** @param {string} text The page's own words. */
  note(text) {
    this.#prompt?.remove();
    this.#prompt = null;
    this.#add("", "note").append(text);
    this.#speak(text);
  }

  follow() {
    this.#following = this.#toEnd.hidden = true;
    this.#scrollSoon();
  }

  /** @param {number} pages */
  turn(pages) {
    this.#element.scrollBy(0, pages * 0.9 * this.#element.clientHeight);
  }

  /** Those of the last lines, the latest first. */
  words() {
    return (this.#recent.join(" ").toLowerCase().match(/\p{L}{3,}/gu) ?? []).reverse();
  }

  /**
   * @param {string} line
   * @param {string} className
   */
  #add(line, className) {
    const log = this.#element;
    if ((log.lastElementChild?.childElementCount ?? BLOCK_LINES) >= BLOCK_LINES) {
      log.lastElementChild?.previousElementSibling?.classList.add("full");
      log.append(make("div", { className: "block" }));
      if (log.childElementCount > MOST_BLOCKS) log.firstElementChild?.remove();
    }
    const element = make("p", { className }, ...this.#pen.write(line));
    log.lastElementChild?.append(element);
    if (this.#recent.push(plain(line)) > WORDS_FROM_LINES) this.#recent.shift();
    this.#scrollSoon();
    return element;
  }

  /** @param {string} text */
  #speak(text) {
    if (text.trim()) this.#spoken.append(make("p", {}, text));
    if (this.#spoken.childElementCount > MOST_SPOKEN) this.#spoken.firstElementChild?.remove();
  }

  #scrollSoon() {
    if (this.#scrollDue) return;
    this.#scrollDue = true;
    requestAnimationFrame(() => {
      this.#scrollDue = false;
      if (!this.#following) return;
      this.#element.scrollTop = this.#element.scrollHeight;
      this.#lastTop = this.#element.scrollTop;
    });
  }
}
