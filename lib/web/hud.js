// A world of areas: from GMCP to the panels.
import { button, byId, make, refill } from "./dom.js";
import { addChat, showCharacter, showGauge, showList } from "./panels.js";
import { exitName } from "./ways.js";

const VITALS = ["vitality", "essence", "stamina", "willpower"];
const TIMERS = ["roundtime", "stun", "unconscious"];

/** @typedef {{id: string, name: string, attrib: string, count?: number}} Item */
/** @typedef {{id: string, name: string, desc: string, harmful: boolean}} Affect */

export class Hud {
  /** @type {Record<string, Map<string, Item>>} */
  #items = { room: new Map(), inv: new Map() };
  /** @type {Map<string, string>} Full names, by name. */
  #players = new Map();
  /** @type {Map<string, Affect>} */
  #affects = new Map();
  /** @type {Map<string, {ends: number, length: number}>} */
  #timers = new Map();
  #countdown = 0;
  #gold = 0;
  #type;
  #atlas;

  /**
   * @param {(line: string, shown?: string) => void} type
   * @param {import("./atlas.js").Atlas} atlas
   */
  constructor(type, atlas) {
    this.#type = type;
    this.#atlas = atlas;
  }

  /**
   * @param {string} name
   * @param {any} data
   */
  take(name, data) {
    const [, family, verb] = name.match(/^(Char\.Items|Char\.Affects)\.(.*)/) ?? [];
    switch (family ?? name) {
      case "Room.Info":
        byId("place").textContent = [data.name, data.area].filter(Boolean).join(" · ");
        refill(byId("exits"), Object.keys(data.exits).map(exitName).map((way) => button(way, () => this.#type(way))));
        return this.#atlas.visit(data);
      case "Room.Players":
      case "Room.AddPlayer":
        if (name === "Room.Players") this.#players.clear();
        for (const player of data) this.#players.set(player.name, player.fullname);
        return this.#showLists();
      case "Room.RemovePlayer":
        this.#players.delete(data);
        return this.#showLists();
      case "Char.Items":
        return this.#takeItems(verb, data);
      case "Char.Affects":
        return this.#takeAffects(verb, data);
      case "Char.Info":
        showCharacter(data.name, `Level ${data.level} ${data.profession}`);
        return this.#atlas.belongTo(data.name);
      case "Char.Vitals":
        return VITALS.forEach((vital) => showGauge(vital, data[vital], data[`${vital}_max`]));
      case "Char.Stats":
        this.#gold = data.gold;
        return this.#showLists();
      case "UL.Timers":
        return this.#takeTimers(data);
      case "Comm.Channel.Text":
        return addChat(data.channel, data.text);
    }
  }

  /**
   * @param {string} verb
   * @param {{location: string, items?: Item[], item: Item}} data
   */
  #takeItems(verb, { location, items, item }) {
    const list = this.#items[location];
    if (!list) return;
    if (verb === "List") list.clear();
    if (verb === "Remove") list.delete(item.id);
    else for (const each of items ?? [item]) list.set(each.id, each);
    this.#showLists();
  }

  #showLists() {
    /** @param {Item} item */
    const row = ({ id, name, attrib, count }) => ({
      id, name,
      kind: attrib.includes("m") ? "creature" : "",
      detail: count ? `×${count}` : /[lL]/.test(attrib) ? "in hand" : attrib.includes("w") ? "worn" : "",
      // By its id, so that no builder's words become a command.
      action: () => this.#type(`look #${id}`, `look ${name}`),
    });
    showList("here", [
      ...[...this.#players].map(([id, name]) => ({ id, name, kind: "player", action: () => this.#type(`look ${id}`) })),
      ...[...this.#items.room.values()].map(row),
    ]);
    const purse = { id: "gold", name: "gold", detail: `×${this.#gold}`, action: () => this.#type("inventory") };
    showList("inventory", [...[...this.#items.inv.values()].map(row), ...(this.#gold ? [purse] : [])]);
  }

  /**
   * @param {string} verb
   * @param {Affect & {affects?: Affect[]}} data
   */
  #takeAffects(verb, data) {
    if (verb === "Set") this.#affects.clear();
    if (verb === "Remove") this.#affects.delete(data.id);
    else for (const affect of data.affects ?? [data]) this.#affects.set(affect.id, affect);
    byId("affects").replaceChildren(...[...this.#affects.values()].map(({ name, desc, harmful }) =>
      make("span", { title: desc, className: harmful ? "harmful" : "" }, name)));
  }

  /** @param {Record<string, number>} seconds */
  #takeTimers(seconds) {
    for (const name of TIMERS) {
      const left = 1000 * seconds[name];
      const length = left && Math.max(left, this.#timers.get(name)?.length ?? 0);
      this.#timers.set(name, { ends: performance.now() + left, length });
    }
    this.#countDown();
  }

  #countDown() {
    clearTimeout(this.#countdown);
    for (const [name, { ends, length }] of this.#timers) {
      const left = Math.round(ends - performance.now());
      showGauge(name, left, left > 0 ? length : 0, `${Math.ceil(left / 1000)}`);
      if (left <= 0) this.#timers.delete(name);
    }
    if (this.#timers.size) this.#countdown = setTimeout(() => this.#countDown(), 250);
  }
}
