/** Draws on a canvas in the board's millimetres, through a camera, so every line stays sharp. */

/** @import { Camera } from "../camera.js" */
/** @import { Point } from "../types.js" */
/** @typedef {string | CanvasGradient} Ink */

/** @param {number} width @param {number} height */
export function blank(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

export class Pen {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {number} density Device pixels to a CSS pixel.
   */
  constructor(context, camera, density) {
    this.context = context;
    this.camera = camera;
    this.density = density;
    this.upright();
    context.lineCap = context.lineJoin = "round";
  }

  /** Back to CSS pixels. */
  upright() {
    this.context.setTransform(this.density, 0, 0, this.density, 0, 0);
  }

  /**
   * Until `upright`, draw in millimetres about `point`, with y down the screen.
   *
   * @param {Point} point
   */
  layAt(point, z = 0) {
    const { x, y, scale, squash, shear } = this.camera.project(point, z);
    const d = this.density;
    this.context.setTransform(scale * d, 0, shear * d, squash * d, x * d, y * d);
  }

  /**
   * Millimetres, but no fewer than show as `pixels`.
   *
   * @param {number} length
   * @param {number} pixels
   */
  atLeast(length, pixels) {
    return Math.max(length, pixels / this.camera.scale);
  }

  /** @param {Point[]} points */
  path(points, z = 0, path = new Path2D()) {
    points.forEach((point, index) => {
      const { x, y } = this.camera.project(point, z);
      if (index) path.lineTo(x, y);
      else path.moveTo(x, y);
    });
    return path;
  }

  /** @param {Point[]} points @param {Ink} ink */
  fill(points, ink, z = 0) {
    this.context.fillStyle = ink;
    this.context.fill(this.path(points, z));
  }

  /**
   * @param {Point[]} points
   * @param {Ink} ink
   * @param {number} width In millimetres.
   * @param {{z?: number, dash?: number[]}} [options]
   */
  line(points, ink, width, { z = 0, dash = [] } = {}) {
    const { context } = this;
    const { scale } = this.camera.project(points[points.length >> 1], z);
    context.strokeStyle = ink;
    context.lineWidth = width * scale;
    context.setLineDash(dash.map((length) => length * scale));
    context.stroke(this.path(points, z));
    context.setLineDash([]);
  }

  /** @param {Path2D} path @param {() => void} draw */
  within(path, draw) {
    this.context.save();
    this.context.clip(path, "evenodd");
    draw();
    this.context.restore();
  }

  /**
   * A gradient between two points of the board.
   *
   * @param {Point} from
   * @param {Point} to
   * @param {string[]} colours
   */
  fade(from, to, colours, z = 0) {
    const [a, b] = [this.camera.project(from, z), this.camera.project(to, z)];
    return graded(this.context.createLinearGradient(a.x, a.y, b.x, b.y), colours);
  }
}

/**
 * Spreads colours evenly over a gradient.
 *
 * @param {CanvasGradient} gradient
 * @param {string[]} colours
 */
export function graded(gradient, colours) {
  colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
  return gradient;
}
