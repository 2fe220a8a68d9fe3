/** The board in millimetres from its centre. A test holds these to simulator.physics.geometry. */

export const FRAME = 370;
export const COIN_RADIUS = 15.5;
export const STRIKER_RADIUS = 20.65;
export const COIN_MASS = 5.5;
export const STRIKER_MASS = 15;
export const POCKET_RADIUS = 22.25;
export const POCKET_OFFSET = 347.75;
export const STRIKER_Y = -252.6;
export const STRIKER_MAX_X = 219.1;
export const BASE_CIRCLE_RADIUS = 15.9;
export const CENTRE_CIRCLE_RADIUS = 15.9;
export const OUTER_CIRCLE_RADIUS = 85;
export const DECELERATION = 686.7;
export const DISC_RESTITUTION = 0.9;
export const FRAME_RESTITUTION = 0.7;
export const MAX_SPEED = 4000;
export const MIN_ANGLE = 2;
export const TOLERANCE = 1e-6;
