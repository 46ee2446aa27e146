// The canvas. It draws only while something moves.
import { newSurface } from "./brush.js";
import { paintFigure } from "./creatures.js";
import { byId } from "./dom.js";
import { Ground, VOID } from "./ground.js";
import { TiledArt } from "./tiled.js";
import { distance } from "./ways.js";

const SMALLEST_TILE = 24, LARGEST_TILE = 56, MARK_MILLIS = 900, MOST_SPRITES = 1000;
/** In a larger crowd, only the chosen figure has its name over it. */
const MOST_NAMED = 16;
/** How far the player may be from the middle of the painted ground. */
const SLACK = 2;

/** @typedef {import("./ways.js").Point} Point */
/** @typedef {import("./scene.js").Figure} Figure */

export class Stage {
  canvas = byId("stage", HTMLCanvasElement);
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
  #art = new TiledArt();
  #stillness = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  /** @type {{image: HTMLCanvasElement, corner: Point, middle: Point, edition: number} | null} */
  #painted = null;
  /** The canvas's pixels: of a tile's side, and where tile 0,0 begins. */
  #size = 0;
  #origin = { x: 0, y: 0 };
  #zoom = 1;
  #due = false;
  #scene;
  #ground;

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {(tile: Point) => void} click
   */
  constructor(scene, click) {
    this.#scene = scene;
    this.#ground = new Ground(scene, this.#art);
    scene.addEventListener("change", () => this.#drawSoon());
    new ResizeObserver(() => this.#repaint()).observe(this.canvas);
    this.canvas.onclick = ({ offsetX, offsetY }) => click({
      x: Math.floor((offsetX * devicePixelRatio - this.#origin.x) / this.#size),
      y: Math.floor((offsetY * devicePixelRatio - this.#origin.y) / this.#size),
    });
  }

  async loadTilesets() {
    await this.#art.load();
    this.#repaint();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#zoom = Math.max(0.5, Math.min(this.#zoom * factor, 3));
    this.#repaint();
  }

  #repaint() {
    this.#painted = null;
    this.#drawSoon();
  }

  #drawSoon() {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      if (this.#scene.map !== null && this.#draw(performance.now())) this.#drawSoon();
    });
  }

  #fit() {
    const { canvas } = this, { clientWidth, clientHeight } = canvas;
    const fitting = Math.min(clientWidth, clientHeight) / (2 * this.#scene.reach + 1);
    const size = Math.round(Math.max(SMALLEST_TILE, Math.min(fitting, LARGEST_TILE)) * this.#zoom * devicePixelRatio);
    const width = Math.round(clientWidth * devicePixelRatio), height = Math.round(clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (size !== this.#size) this.#sprites.clear();
    this.#size = size;
  }

  /**
   * Returns whether anything is still moving.
   * @param {number} now
   */
  #draw(now) {
    if (!this.#painted) this.#fit();
    const scene = this.#scene, size = this.#size, { width, height } = this.canvas;
    if (!width || !height) return false;
    const time = this.#stillness.matches ? Number.MAX_VALUE : now;
    const eye = scene.me ? scene.positionOf(scene.me, time) : scene.centre;
    this.#origin = { x: Math.round(width / 2 - (eye.x + 0.5) * size), y: Math.round(height / 2 - (eye.y + 0.5) * size) };
    this.#drawGround(eye);
    if (scene.goal) this.#ring(scene.goal, "#ffffffb0");

    const figures = [...scene.figures.values()]
      .map((figure) => ({ figure, at: scene.positionOf(figure, time) }))
      .sort((a, b) => a.at.y - b.at.y || Number(a.figure === scene.me) - Number(b.figure === scene.me));
    for (const { figure, at } of figures) this.#drawFigure(figure, at, scene.progressOf(figure, time));
    for (const { figure, at } of figures) {
      const named = figure.id === scene.chosen || (figures.length <= MOST_NAMED && figure !== scene.me);
      if (named) this.#label(figure.name, figure.isPlayer ? "#bfe9fa" : "#f7e2a8", at, 0);
    }
    scene.marks = scene.marks.filter(({ since }) => now - since < MARK_MILLIS);
    for (const { text, at, since } of scene.marks) this.#label(text, "#ff9a8d", at, 0.3 + (now - since) / MARK_MILLIS);
    return scene.marks.length > 0 || figures.some(({ figure }) => scene.progressOf(figure, time) < 1);
  }

  /** @param {Point} eye */
  #drawGround(eye) {
    const size = this.#size, { edition } = this.#scene, { width, height } = this.canvas;
    if (this.#painted?.edition !== edition || distance(this.#painted.middle, eye) > SLACK) {
      const middle = { x: Math.round(eye.x), y: Math.round(eye.y) };
      const across = Math.ceil(width / size / 2) + SLACK, down = Math.ceil(height / size / 2) + SLACK;
      const corner = { x: middle.x - across, y: middle.y - down };
      const image = this.#ground.paint({ ...corner, width: 2 * across + 1, height: 2 * down + 1 }, size);
      this.#painted = { image, corner, middle, edition };
    }
    const { x, y } = this.#pixelOf(this.#painted.corner);
    this.#context.drawImage(this.#painted.image, x, y);
  }

  /**
   * @param {Figure} figure
   * @param {Point} at
   * @param {number} progress
   */
  #drawFigure(figure, at, progress) {
    const context = this.#context, size = this.#size, { x, y } = this.#pixelOf(at);
    if (x < -size || y < -size || x > this.canvas.width || y > this.canvas.height) return;
    const isYou = figure.id === this.#scene.you;
    if (isYou || figure.id === this.#scene.chosen) this.#ring(at, isYou ? "#ffffffd0" : "#f7dc8a");
    const sprite = this.#sprite(`${isYou} ${figure.isPlayer} ${figure.kind} ${figure.name}`,
      () => paintFigure(figure, isYou, size));
    context.drawImage(sprite, x, y - Math.round((Math.sin(progress * Math.PI) * size) / 12));
    if (figure.health === undefined || figure.health >= 1) return;
    context.fillStyle = VOID;
    context.fillRect(x + size * 0.1, y + size, size * 0.8, size / 10);
    context.fillStyle = "#e0523f";
    context.fillRect(x + size * 0.1, y + size, size * 0.8 * Math.max(0, figure.health), size / 10);
  }

  /**
   * @param {Point} at
   * @param {string} colour
   */
  #ring(at, colour) {
    const context = this.#context, size = this.#size, { x, y } = this.#pixelOf(at);
    Object.assign(context, { strokeStyle: colour, lineWidth: size / 18 }).beginPath();
    context.ellipse(x + size / 2, y + size * 0.85, size * 0.44, size * 0.2, 0, 0, 2 * Math.PI);
    context.stroke();
  }

  /**
   * @param {string} text
   * @param {string} colour
   * @param {Point} at
   * @param {number} lift In tiles.
   */
  #label(text, colour, at, lift) {
    const sprite = this.#sprite(colour + text, () => {
      const scale = devicePixelRatio, font = `600 ${11 * scale}px system-ui, sans-serif`, words = text.slice(0, 32);
      const width = Object.assign(this.#context, { font }).measureText(words).width + 6 * scale;
      const surface = Object.assign(newSurface(Math.ceil(width), Math.ceil(17 * scale)),
        { font, fillStyle: colour, strokeStyle: VOID, lineWidth: 3 * scale, lineJoin: "round" });
      surface.strokeText(words, 3 * scale, 12 * scale);
      surface.fillText(words, 3 * scale, 12 * scale);
      return surface.canvas;
    });
    const { x, y } = this.#pixelOf({ x: at.x + 0.5, y: at.y + 0.1 - lift });
    this.#context.drawImage(sprite, x - (sprite.width >> 1), y - sprite.height);
  }

  /**
   * @param {string} key
   * @param {() => HTMLCanvasElement} paint
   */
  #sprite(key, paint) {
    if (this.#sprites.size > MOST_SPRITES) this.#sprites.clear();
    const sprite = this.#sprites.get(key) ?? paint();
    this.#sprites.set(key, sprite);
    return sprite;
  }

  /** @param {Point} tile */
  #pixelOf({ x, y }) {
    return { x: Math.round(this.#origin.x + x * this.#size), y: Math.round(this.#origin.y + y * this.#size) };
  }
}
