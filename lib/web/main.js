// Joins the parts of the page to each other and to the server.
import { Atlas } from "./atlas.js";
import { compose, orphanComposer } from "./composer.js";
import { byId, kept } from "./dom.js";
import { Entry } from "./entry.js";
import { Hud } from "./hud.js";
import { Link } from "./link.js";
import { Log } from "./log.js";
import { Realm } from "./realm.js";
import { Scene } from "./scene.js";
import { Stage } from "./stage.js";
import { Walker } from "./walker.js";
import { COMPASS, distance } from "./ways.js";

const COMMON_WORDS = "look inventory equipment score help who say tell emote drop give wear remove wield open close".split(" ");
/** The part of a line that comes before a password: at the login, and in play. */
const BEFORE_LOGIN_SECRET = /^\s*(?:c[or]\S*\s+\S+|\S+)\s+(?=\S)/i, BEFORE_NEW_SECRET = /^\s*passw\S*\s+(?=\S)/i;

const screenReader = byId("screen-reader", HTMLInputElement), keptScreenReader = kept("localStorage", "screen-reader");
const signIn = byId("sign-in", HTMLFormElement), nameBox = byId("name", HTMLInputElement);

/** @type {Realm | null} */
let realm = null;
let playing = false;

const link = new Link({
  hello: () => ({ colour: true, tiles: true, screen_reader: screenReader.checked }),
  message: take,
  state: showLink,
});
const log = new Log();
const scene = new Scene();
const stage = new Stage(scene, clickTile);
const walker = new Walker(scene, step);
const atlas = new Atlas(sendLine);
const hud = new Hud(type, atlas);
const entry = new Entry(type, () => [...(realm?.commands.map(({ name }) => name) ?? COMMON_WORDS), ...log.words()]);

const send = (/** @type {object} */ message) => link.send(message);

/**
 * @param {string} text
 * @param {string} [shown]
 */
function sendLine(text, shown = text) {
  log.echo(shown);
  send({ type: "line", text });
}

/**
 * A line of the player's own, which ends any walk. Returns false if it may hold a password.
 * @param {string} line
 * @param {string} [shown]
 */
function type(line, shown = line) {
  walker.stop();
  atlas.stop();
  const open = entry.hidden ? "" : line.match(playing ? BEFORE_NEW_SECRET : BEFORE_LOGIN_SECRET)?.[0];
  if (link.isOpen) sendLine(line, open === undefined ? shown : `${open}••••••••`);
  else link.open();
  return open === undefined;
}

/** @param {import("./ways.js").Direction} direction */
function step(direction) {
  if (realm) return realm.step(direction);
  sendLine(direction.name);
  return scene.stepMillis;
}

/** @param {import("./ways.js").Point} tile */
function clickTile(tile) {
  const other = [...scene.figures.values()].find((figure) => figure !== scene.me && !distance(figure.at, tile));
  if (realm && other) realm.choose(other.id);
  else if (!realm?.travel(tile)) walker.headFor(tile);
}

/** @param {boolean} now */
function setPlaying(now) {
  if (now && signIn.contains(document.activeElement)) entry.input.focus();
  if (now) signIn.hidden = true;
  document.body.classList.toggle("playing", (playing = now));
}

/** @param {"open" | "retrying" | "ended"} state */
function showLink(state) {
  byId("status").textContent = { open: "", retrying: "Reconnecting…", ended: "Disconnected" }[state];
  byId("reconnect").hidden = state === "open";
  signIn.hidden = true;
  entry.hidden = false;
  orphanComposer();
  walker.stop();
  if (state === "ended") log.note("The connection has ended. Press Enter to connect again.");
  else if (state === "retrying" && playing) log.note("The connection was lost. Reconnecting…");
  playing = false;
  // While it is only cut off, the last view stays.
  if (state === "retrying") return;
  setPlaying(false);
  byId("place").textContent = "";
  realm = null;
  scene.clear();
}

/** @param {any} message */
function take(message) {
  switch (message.type) {
    case "greeting":
      document.title = byId("world").textContent = message.world;
      document.body.classList.toggle("rules", message.accounts !== "password");
      byId("as-guest").hidden = message.accounts !== "guest";
      if (message.accounts !== "password") stage.loadTilesets();
      return;
    case "text":
      if (message.prompt) signIn.hidden = playing || entry.hidden;
      return log.write(message.text, message.prompt);
    case "echo":
      return void (entry.hidden = !message.on);
    case "error":
      return log.note(message.reason);
    case "pass":
      return setPlaying(true);
    case "gmcp":
      return message.name === "IRE.Composer.Edit" ? compose(message.data, send) : hud.take(message.name, message.data);
    case "tiles":
      return scene.take(message);
    case "tick":
      return realm?.take(message);
    case "welcome":
      realm = new Realm(message, scene, {
        send, type,
        begin: (text) => entry.begin(text),
        refused(reason) {
          walker.stop();
          log.note(reason);
        },
      });
      return setPlaying(true);
  }
}

/**
 * Returns whether the key was the page's.
 * @param {KeyboardEvent} event
 */
function press({ key, code, repeat, target }) {
  const onStage = target === stage.canvas, onLine = target === entry.input;
  const direction = COMPASS.find(({ keys }) => keys.includes(code));
  const walks = onStage || (onLine && code.startsWith("Numpad") && !entry.input.value && !entry.hidden);
  if (direction && walks && playing) {
    if (scene.map === null) type(direction.name);
    else walker.press(direction, repeat);
  } else if (key === "PageUp" || key === "PageDown") {
    log.turn(key === "PageUp" ? -1 : 1);
  } else if (key === "Escape" || (onStage && key === "Enter")) {
    (onLine ? stage.canvas : entry.input).focus();
  } else if (onStage && ["+", "=", "-"].includes(key)) {
    stage.zoom(key === "-" ? 0.8 : 1.25);
  } else {
    // Typing anywhere else goes to the command line.
    const elsewhere = !(target instanceof HTMLInputElement || target instanceof HTMLSelectElement);
    if (elsewhere && /^\S$/u.test(key)) entry.input.focus();
    return false;
  }
  return true;
}

addEventListener("keydown", (event) => {
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.isComposing;
  if (!modified && !document.querySelector("dialog[open]") && press(event)) event.preventDefault();
});

scene.addEventListener("change", () => {
  const shown = scene.map !== null && !screenReader.checked ? "on" : "off";
  if (document.body.dataset.stage === shown) return;
  if (document.activeElement === stage.canvas) entry.input.focus();
  document.body.dataset.stage = shown;
});

signIn.addEventListener("submit", (event) => {
  event.preventDefault();
  const password = byId("password", HTMLInputElement);
  type(`${event.submitter?.getAttribute("value") ?? "connect"} ${nameBox.value} ${password.value}`);
  password.value = "";
});
byId("as-guest").onclick = () => {
  if (!nameBox.reportValidity()) return;
  entry.input.focus();
  link.open({ name: nameBox.value });
};
byId("reconnect").onclick = () => link.open();
byId("show-help").onclick = () => byId("help", HTMLDialogElement).showModal();
screenReader.checked = keptScreenReader.get() === true;
screenReader.onchange = () => {
  keptScreenReader.set(screenReader.checked);
  if (playing && !realm) type(`screenreader ${screenReader.checked ? "on" : "off"}`);
  else link.open();
  scene.changed();
};

// A site links to the page with its ticket in the fragment, which reaches no server's log.
const ticket = new URLSearchParams(location.hash.slice(1)).get("ticket");
if (ticket) history.replaceState(null, "", location.pathname + location.search);
link.open(ticket ? { ticket } : undefined);
