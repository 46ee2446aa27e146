// All text reaches the page through these, as text nodes. Nothing is ever parsed as markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {{prototype: T} & Function} [type]
 * @returns {T}
 */
export function byId(id, type) {
  /** @type {Element | null} */
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page lacks #${id}.`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export const button = (label, action) =>
  make("button", { type: "button", value: label, onclick: action }, label);

/**
 * Replaces a list of buttons. The keyboard stays on the one with the same value, or else the first.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function refill(parent, children) {
  const focused = parent.querySelector("button:focus")?.getAttribute("value");
  parent.replaceChildren(...children);
  if (typeof focused !== "string") return;
  const buttons = [...parent.querySelectorAll("button")];
  (buttons.find(({ value }) => value === focused) ?? buttons[0] ?? byId("line")).focus();
}

/**
 * What is kept between visits, apart from that of other games on this host. A browser may refuse to
 * keep anything, and the page then plays on without it.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 */
export function kept(storage, name) {
  const key = `loam:${location.pathname}:${name}`;
  return {
    get() {
      try {
        return JSON.parse(window[storage].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value */
    set(value) {
      try {
        window[storage].setItem(key, JSON.stringify(value));
      } catch {
        // It is full or forbidden.
      }
    },
  };
}
