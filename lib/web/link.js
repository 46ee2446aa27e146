// The WebSocket, and coming back after it is lost.
import { kept } from "./dom.js";

const ORDINARY_END = 1000;
const FIRST_WAIT = 250, LONGEST_WAIT = 10_000;
/** A socket that answers no ping in this time is dead, though it may never be closed. */
const PING_EVERY = 20_000;

/**
 * @typedef {object} LinkHandlers
 * @property {() => object} hello What the hello asks for.
 * @property {(message: any) => void} message
 * @property {(state: "open" | "retrying" | "ended") => void} state
 */

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** Who is logged in: a pass, or a guest's name. It lasts through a reload of this tab. */
  #identity = kept("sessionStorage", "identity");
  /** @type {{pass?: string, name?: string, ticket?: string}} */
  #credentials = this.#identity.get() ?? {};
  #wait = FIRST_WAIT;
  #retry = 0;
  #silent = false;
  #handlers;

  /** @param {LinkHandlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    setInterval(() => this.#ping(), PING_EVERY);
    addEventListener("online", () => this.#retry && this.open());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /**
   * Connects, in place of any earlier connection.
   * @param {{name?: string, ticket?: string}} [credentials]
   */
  open(credentials) {
    this.#credentials = credentials ?? this.#credentials;
    this.#drop();
    const url = new URL(".", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => {
      this.send({ type: "hello", text: true, pass: "", ...this.#credentials, ...this.#handlers.hello() });
      delete this.#credentials.ticket;
      this.#handlers.state("open");
    };
    socket.onmessage = ({ data }) => this.#take(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lose(code);
  }

  /** @param {object} message */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message));
  }

  /** @param {any} message */
  #take(message) {
    this.#silent = false;
    if (message.type === "pass") this.#credentials = { pass: message.pass };
    if (message.type === "pass" || message.type === "welcome") {
      this.#identity.set(this.#credentials);
      this.#wait = FIRST_WAIT;
    }
    this.#handlers.message(message);
  }

  #drop() {
    clearTimeout(this.#retry);
    this.#retry = 0;
    this.#silent = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {number} [code] */
  #lose(code) {
    this.#drop();
    if (code === ORDINARY_END) {
      this.#identity.set((this.#credentials = {}));
      this.#handlers.state("ended");
      return;
    }
    // At random, so that a reboot's players do not all come back at once.
    this.#retry = setTimeout(() => this.open(), this.#wait * (1 + Math.random()));
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
    this.#handlers.state("retrying");
  }

  #ping() {
    if (!this.isOpen) return;
    if (this.#silent) return this.#lose();
    this.#silent = true;
    this.send({ type: "ping" });
  }
}
