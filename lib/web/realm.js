// A rule world: from its welcome and its tick frames to the scene, the panels and the actions.
import { button, byId, refill } from "./dom.js";
import { addChat, showCharacter, showGauge, showList } from "./panels.js";
import { distance, keyOf } from "./ways.js";

const MOST_LISTED = 20, MOST_MARKS = 40, LIST_EVERY = 250;
/** Two steps must not reach the server a tick closer together than they were sent. */
const STEP_MARGIN = 20;
const UNLISTED = new Set(["id", "kind", "at", "facing", "name", "hp", "max_hp", "target", "bag"]);

/** @typedef {import("./ways.js").Point} Point */
/** @typedef {{name: string, params: string[], predict: boolean}} Command */
/** @typedef {{id: string, kind: string, at: Point | null, [field: string]: any}} Entity */
/**
 * @typedef {object} RealmHandlers
 * @property {(message: object) => void} send
 * @property {(line: string) => void} type Sends a line as if it had been typed.
 * @property {(text: string) => void} begin Puts the start of one on the command line.
 * @property {(reason: string) => void} refused
 */

/** @param {Entity} entity */
const nameOf = ({ name, kind }) => (typeof name === "string" && name) || kind;

export class Realm {
  /** @type {Map<string, Map<string, Entity>>} */
  #views = new Map();
  /** @type {Map<string, Entity>} Those of all views. */
  #entities = new Map();
  /** @type {Map<number, Point>} Steps that are shown, and not yet answered; by seq. */
  #predicted = new Map();
  #seq = 0;
  #listTimer = 0;
  #scene;
  #handlers;
  #tickMillis;
  #step;
  #travel;

  /**
   * @param {{you: string, rate: number, commands: Command[]}} welcome
   * @param {import("./scene.js").Scene} scene
   * @param {RealmHandlers} handlers
   */
  constructor({ you, rate, commands }, scene, handlers) {
    this.commands = commands;
    this.#scene = scene;
    this.#handlers = handlers;
    this.#tickMillis = 1000 / rate;
    const taking = (/** @type {RegExp} */ param) =>
      commands.filter(({ params }) => params.length === 1 && param.test(params[0]));
    this.#step = taking(/./).find(({ predict }) => predict) ?? taking(/^dir(ection)?$/)[0];
    this.#travel = taking(/^to$/).find(({ name }) => /^(go|goto|walk|travel|move)(-to)?$/.test(name));
    scene.you = you;
    scene.chosen = "";
    refill(byId("actions"), commands.filter((command) => command !== this.#step).map((command) =>
      Object.assign(button(command.name + (command.params.length ? "…" : ""), () => this.#act(command)),
        { title: [command.name, ...command.params.map((param) => `<${param}>`)].join(" ") })));
  }

  /**
   * Returns the time until the next may be taken.
   * @param {import("./ways.js").Direction} direction
   */
  step(direction) {
    const scene = this.#scene, at = scene.me?.at;
    if (this.#step && at) {
      this.#send(this.#step, direction.name);
      if (this.#step.predict && scene.cells.get(keyOf(at.x + direction.x, at.y + direction.y))?.blocked === false) {
        this.#predicted.set(this.#seq, direction);
        this.#place(scene.you);
        scene.changed();
      }
    }
    return Math.ceil(scene.stepMillis / this.#tickMillis) * this.#tickMillis + STEP_MARGIN;
  }

  /**
   * False if the world has no command for it.
   * @param {Point} tile
   */
  travel(tile) {
    if (this.#travel) this.#send(this.#travel, tile);
    return Boolean(this.#travel);
  }

  /** @param {string} id An entity for the actions to be done to. */
  choose(id) {
    this.#scene.chosen = this.#scene.chosen === id ? "" : id;
    this.#scene.changed();
    this.#showPanels();
  }

  /** @param {any} frame */
  take({ ack, refused, views, events }) {
    const changed = new Set([this.#scene.you]);
    for (const seq of ack) this.#predicted.delete(seq);
    for (const { seq, reason } of refused) {
      this.#predicted.delete(seq);
      this.#handlers.refused(reason);
    }
    for (const [name, { enter, update, leave }] of Object.entries(views)) {
      const view = this.#views.get(name) ?? new Map();
      this.#views.set(name, view);
      for (const id of leave) view.delete(id);
      for (const entity of enter) view.set(entity.id, entity);
      for (const fields of update) Object.assign(view.get(fields.id), fields);
      for (const id of leave) changed.add(id);
      for (const { id } of [...enter, ...update]) changed.add(id);
    }
    for (const id of changed) this.#place(id);
    for (const event of events) this.#hear(event);
    this.#scene.changed();
    this.#listTimer ||= setTimeout(() => this.#showPanels(), LIST_EVERY);
  }

  /**
   * @param {Command} command
   * @param {unknown} value
   */
  #send({ name, params }, value) {
    this.#handlers.send({ type: "cmd", seq: ++this.#seq, name, args: { [params[0]]: value } });
  }

  /** @param {Command} command */
  #act({ name, params }) {
    const { chosen } = this.#scene, words = [name];
    if (/^(who|target)$/.test(params[0]) && this.#entities.has(chosen)) words.push(chosen);
    if (words.length > params.length) return this.#handlers.type(words.join(" "));
    this.#handlers.begin(`${words.join(" ")} `);
  }

  /** @param {string} id */
  #place(id) {
    const scene = this.#scene;
    const entity = [...this.#views.values()].find((view) => view.has(id))?.get(id);
    if (entity) this.#entities.set(id, entity);
    else this.#entities.delete(id);
    if (!entity?.at) return void scene.figures.delete(id);
    const at = { ...entity.at };
    for (const { x, y } of id === scene.you ? this.#predicted.values() : []) {
      at.x += x;
      at.y += y;
    }
    scene.place({
      id, at, kind: entity.kind, name: nameOf(entity),
      isPlayer: entity.kind === this.#entities.get(scene.you)?.kind,
      health: entity.max_hp > 0 ? entity.hp / entity.max_hp : undefined,
    });
  }

  /** @param {{name: string, value: any, at?: Point}} event */
  #hear({ name, value, at }) {
    const scene = this.#scene;
    if (name === "chat" || name === "npc-says")
      addChat(String(value?.channel ?? "say"), `${value?.npc ?? value?.who}: ${value?.text}`);
    else if (at)
      scene.marks = [...scene.marks.slice(-MOST_MARKS),
        { at, text: typeof value === "number" ? String(value) : name, since: performance.now() }];
  }

  #showPanels() {
    clearTimeout(this.#listTimer);
    this.#listTimer = 0;
    const { you, chosen, map } = this.#scene, me = this.#entities.get(you);
    if (!me) return;
    byId("place").textContent = me.at ? `${map} (${me.at.x}, ${me.at.y})` : "";
    showCharacter(nameOf(me), me.kind);
    showGauge("health", me.hp, me.max_hp ?? 0);
    const away = (/** @type {Entity} */ { at }) => (at && me.at ? distance(at, me.at) : Infinity);
    const nearest = [...this.#entities.values()].filter((other) => other !== me && other.at)
      .sort((a, b) => away(a) - away(b)).slice(0, MOST_LISTED);
    showList("here", nearest.map((other) => ({
      id: other.id, name: nameOf(other), chosen: other.id === chosen,
      detail: away(other) ? `${away(other)} away` : "here",
      kind: other.kind === me.kind ? "player" : "creature",
      action: () => this.choose(other.id),
    })));
    const fields = Object.entries(me).filter(([name, value]) => !UNLISTED.has(name) && typeof value !== "object");
    showList("inventory", [
      ...Object.entries(me.bag ?? {}).map(([name, count]) => ({ id: `bag:${name}`, name, detail: `×${count}` })),
      ...fields.map(([name, value]) => ({ id: name, name, kind: "field", detail: String(value).slice(0, 24) })),
    ].map((row) => ({ ...row, action: () => this.#handlers.type("score") })));
  }
}
