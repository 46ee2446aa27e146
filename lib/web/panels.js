// The side panels: gauges, lists and chat. They know neither kind of world.
import { byId, make, refill } from "./dom.js";

const MOST_CHAT = 300;

/**
 * @param {string} name
 * @param {string} detail
 */
export function showCharacter(name, detail) {
  byId("character").replaceChildren(name, make("small", {}, detail));
}

/**
 * @param {string} name One of the page's own words.
 * @param {number} value
 * @param {number} most 0 takes the gauge away.
 * @param {string} [text]
 */
export function showGauge(name, value, most, text = `${value} / ${most}`) {
  let gauge = document.getElementById(`gauge-${name}`);
  if (!most) return gauge?.remove();
  gauge ??= byId("gauges").appendChild(
    make("div", { id: `gauge-${name}`, className: `gauge ${name}`, role: "meter", ariaLabel: name }));
  Object.assign(gauge, { ariaValueNow: value, ariaValueMax: most, ariaValueText: text });
  gauge.style.setProperty("--share", `${(100 * Math.max(0, value)) / most}%`);
  gauge.replaceChildren(make("span", {}, name), make("span", {}, text));
}

/** @typedef {{id: string, name: string, detail?: string, kind?: string, chosen?: boolean, action?: () => void}} Row */

/** @type {Map<string, string>} */
const shownLists = new Map();

/**
 * @param {"here" | "inventory"} list
 * @param {Row[]} rows
 */
export function showList(list, rows) {
  const summary = JSON.stringify(rows);
  if (shownLists.get(list) === summary) return;
  shownLists.set(list, summary);
  refill(byId(list), rows.map(({ id, name, detail = "", kind = "", chosen, action = null }) =>
    make("li", {}, make("button",
      { type: "button", value: id, className: kind, onclick: action, ariaPressed: chosen?.toString() ?? null },
      make("span", {}, name), make("small", {}, detail)))));
}

const chat = byId("chat"), channels = byId("channel", HTMLSelectElement);

/** @param {HTMLElement} line */
const filterChat = (line) => (line.hidden = channels.value !== "" && line.title !== channels.value);

/**
 * @param {string} channel
 * @param {string} text
 */
export function addChat(channel, text) {
  if (![...channels.options].some(({ value }) => value === channel)) channels.add(new Option(channel, channel));
  const atEnd = chat.scrollHeight - chat.scrollTop - chat.clientHeight < 8;
  filterChat(chat.appendChild(make("li", { title: channel }, text)));
  if (chat.childElementCount > MOST_CHAT) chat.firstElementChild?.remove();
  if (atEnd) chat.scrollTop = chat.scrollHeight;
}

channels.onchange = () => {
  chat.querySelectorAll("li").forEach(filterChat);
  chat.scrollTop = chat.scrollHeight;
};

const tabs = byId("tabs").querySelectorAll("button");
for (const tab of tabs) {
  tab.onclick = () => {
    const open = document.body.dataset.panel === tab.value ? "" : tab.value;
    document.body.dataset.panel = open;
    for (const other of tabs) other.ariaPressed = String(other.value === open);
    chat.scrollTop = chat.scrollHeight;
  };
}
