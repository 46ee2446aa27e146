// The command line: history, completion and hidden passwords.
import { byId } from "./dom.js";

const MOST_HISTORY = 500;

export class Entry {
  input = byId("line", HTMLInputElement);
  /** @type {string[]} The latest first. */
  #history = [];
  /** @type {{key: string, options: string[], at: number} | null} What a key is cycling through. */
  #cycle = null;
  #words;

  /**
   * @param {(line: string) => boolean} submit Says whether the line may be kept in the history.
   * @param {() => string[]} words Completions, the best first.
   */
  constructor(submit, words) {
    this.#words = words;
    byId("entry").onsubmit = (event) => {
      event.preventDefault();
      const line = this.input.value;
      this.input.value = "";
      this.#cycle = null;
      if (submit(line) && line.trim())
        this.#history = [line, ...this.#history.filter((old) => old !== line)].slice(0, MOST_HISTORY);
    };
    this.input.oninput = () => (this.#cycle = null);
    this.input.onkeydown = (event) => {
      if (!this.hidden && !event.isComposing && this.#press(event)) event.preventDefault();
    };
  }

  get hidden() {
    return this.input.type === "password";
  }

  set hidden(hidden) {
    // What was typed of a password must not come into view.
    if (this.hidden && !hidden) this.input.value = "";
    this.input.type = hidden ? "password" : "text";
    this.input.ariaLabel = hidden ? "Password" : "Command";
  }

  /** @param {string} text The start of a command, for the player to finish. */
  begin(text) {
    this.input.value = text;
    this.#cycle = null;
    this.input.focus();
  }

  /** @param {KeyboardEvent} event */
  #press({ key, code, shiftKey }) {
    const typed = this.input.value;
    if ((key === "ArrowUp" || key === "ArrowDown") && !code.startsWith("Numpad")) {
      const { options, at } = this.#cycleOf("history", () => this.#history.filter((line) => line.startsWith(typed)));
      return this.#show(Math.max(0, Math.min(at + (key === "ArrowUp" ? 1 : -1), options.length - 1)));
    }
    if (key !== "Tab" || shiftKey) return false;
    const { options, at } = this.#cycleOf("words", () => this.#completions(typed));
    return options.length > 1 && this.#show((at + 1) % options.length);
  }

  /** @param {string} typed */
  #completions(typed) {
    const start = typed.lastIndexOf(" ") + 1, begun = typed.slice(start).toLowerCase();
    if (!begun) return [];
    const words = new Set([...this.#history.map((line) => line.split(" ")[0]), ...this.#words()]);
    return [...words]
      .filter((word) => word.startsWith(begun) && word !== begun)
      .map((word) => typed.slice(0, start) + word);
  }

  /**
   * @param {string} key
   * @param {() => string[]} find
   */
  #cycleOf(key, find) {
    if (this.#cycle?.key !== key) this.#cycle = { key, options: [this.input.value, ...find()], at: 0 };
    return this.#cycle;
  }

  /** @param {number} at */
  #show(at) {
    if (this.#cycle) this.input.value = this.#cycle.options[(this.#cycle.at = at)];
    return true;
  }
}
