/** Draws the pieces. */

/** @import { Pen } from "./pen.js" */
/** @import { Sprites } from "./sprites.js" */
/** @import { Disc } from "../types.js" */
import { COIN_RADIUS, POCKET_RADIUS, STRIKER_RADIUS } from "../geometry.js";
import { TAU, arc, ease } from "../plane.js";

const THICKNESS = 7.5;
const POCKET_DEPTH = 30;

/** @param {Disc} disc */
const radiusOf = (disc) => (disc.kind === "striker" ? STRIKER_RADIUS : COIN_RADIUS);

/** @param {Pen} pen @param {Sprites} sprites @param {Disc[]} discs */
export function drawDiscs(pen, sprites, discs) {
  const { context, camera } = pen;
  for (const disc of discs) if (disc.hole) falling(pen, sprites, disc, disc.hole);

  const farFirst = discs
    .filter((disc) => !disc.hole)
    .map((disc) => ({ disc, order: camera.project(disc).y + 1000 * (disc.lift ?? 0) }))
    .sort((a, b) => a.order - b.order);
  for (const { disc } of farFirst) {
    const lift = disc.lift ?? 0;
    const reach = radiusOf(disc) * 1.45 + lift * 0.1;
    context.globalAlpha = (disc.alpha ?? 1) / (1 + lift / 50);
    pen.layAt(disc);
    context.drawImage(
      sprites.shadow,
      1.4 + lift * 0.15 - reach,
      2.4 + lift * 0.25 - reach,
      2 * reach,
      2 * reach,
    );
  }
  for (const { disc } of farFirst) solid(pen, sprites, disc, disc.lift ?? 0, radiusOf(disc));
  context.globalAlpha = 1;
  pen.upright();
}

/**
 * @param {Pen} pen
 * @param {Sprites} sprites
 * @param {Disc} disc
 * @param {number} z
 * @param {number} radius
 */
function solid(pen, sprites, disc, z, radius) {
  const { face, side } = sprites[disc.kind];
  /** @type {(image: HTMLCanvasElement, height: number, r: number) => void} */
  const slice = (image, height, r) => {
    pen.layAt(disc, z + height * THICKNESS);
    pen.context.drawImage(image, -r, -r, 2 * r, 2 * r);
  };
  pen.context.globalAlpha = disc.alpha ?? 1;
  if (pen.camera.lean) {
    slice(side, 0.05, radius * 0.95);
    slice(side, 0.3, radius * 0.99);
    slice(side, 0.55, radius);
  }
  slice(face, 0.85, radius);
}

/**
 * @param {Pen} pen
 * @param {Sprites} sprites
 * @param {Disc} disc
 * @param {NonNullable<Disc["hole"]>} hole
 */
function falling(pen, sprites, disc, hole) {
  const { context } = pen;
  const radius = radiusOf(disc) * (1 - 0.25 * hole.depth);
  // The bed closes over it as it goes below the lip.
  const mouth = POCKET_RADIUS + 2 * radius * (1 - ease(hole.depth, 0, 0.5));
  pen.within(pen.path(arc(hole, mouth)), () => {
    const sinking = { ...disc, alpha: 1 - ease(hole.depth, 0.6, 1) };
    solid(pen, sprites, sinking, -POCKET_DEPTH * hole.depth ** 2, radius);
    context.fillStyle = `rgb(12 7 5 / ${0.75 * hole.depth})`;
    context.beginPath();
    context.arc(0, 0, radius, 0, TAU);
    context.fill();
  });
}
