/** The two canvases: the table, which seldom changes, and the scene over it. */

/** @import { Sprites } from "./art/sprites.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Point } from "./types.js" */
import { Pen, blank } from "./art/pen.js";
import { turnPieces } from "./art/sprites.js";
import { paintTable } from "./art/table.js";
import { Camera } from "./camera.js";

export class Stage {
  camera = new Camera(1, 1, 0, 0);
  #table = blank(1, 1);
  #pieces = blank(1, 1);
  #size = { width: 0, height: 0, density: 1 };
  #view = { lean: 0, turn: 0 };
  /** @type {Sprites | undefined} */
  #sprites;
  #tableIsStale = true;
  #asked = false;

  /** @param {HTMLElement} host @param {Scene} scene */
  constructor(host, scene) {
    this.host = host;
    this.scene = scene;
    host.append(this.#table.canvas, this.#pieces.canvas);
    new ResizeObserver(() => this.#fit()).observe(host);
    this.#followDensity();
  }

  /** Moving a window to another screen changes its density, but not its size. */
  #followDensity() {
    this.#fit();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => this.#followDensity(), { once: true });
  }

  #fit() {
    const size = { width: this.host.clientWidth, height: this.host.clientHeight, density: devicePixelRatio };
    if (JSON.stringify(size) === JSON.stringify(this.#size)) return;
    this.#size = size;
    for (const { canvas } of [this.#table, this.#pieces]) {
      canvas.width = Math.round(size.width * size.density);
      canvas.height = Math.round(size.height * size.density);
    }
    this.#sprites = undefined;
    this.look({});
  }

  get view() {
    return this.#view;
  }

  /** @param {{lean?: number, turn?: number}} view */
  look(view) {
    const { lean, turn } = (this.#view = { ...this.#view, ...view });
    this.camera = new Camera(this.#size.width || 1, this.#size.height || 1, lean, turn);
    this.#tableIsStale = true;
    this.redraw();
  }

  /** Draws once, however many changes ask for it before the next chance. */
  redraw() {
    if (this.#asked) return;
    this.#asked = true;
    // Browsers deliver pointer moves and animation steps once a frame, so this keeps their pace.
    queueMicrotask(() => {
      this.#asked = false;
      if (this.#size.width && this.#size.height) this.#draw();
    });
  }

  #draw() {
    const { width, height, density } = this.#size;
    /** @param {CanvasRenderingContext2D} context */
    const wiped = (context) => {
      const pen = new Pen(context, this.camera, density);
      context.clearRect(0, 0, width + 1, height + 1);
      return pen;
    };
    if (this.#tableIsStale) {
      const { lean, turn } = this.#view;
      paintTable(wiped(this.#table), lean % 1 !== 0 || turn % Math.PI !== 0);
      this.#tableIsStale = false;
    }
    this.#sprites ??= turnPieces(new Camera(width, height, 0, 0).scale * density);
    this.scene.draw(wiped(this.#pieces), this.#sprites);
  }

  /** From the window to the host. @param {Point} point @returns {Point} */
  local({ x, y }) {
    const { left, top } = this.#pieces.canvas.getBoundingClientRect();
    return { x: x - left, y: y - top };
  }

  /** From the board to the window. @param {Point} point @returns {Point} */
  toClient(point) {
    const { x, y } = this.camera.project(point);
    const corner = this.local({ x: 0, y: 0 });
    return { x: x - corner.x, y: y - corner.y };
  }

  /** From the window to the board. @param {Point} point */
  toBoard(point) {
    return this.camera.unproject(this.local(point));
  }
}
