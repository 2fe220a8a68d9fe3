// What this browser remembers between visits.

const KEY = "carrom.play";

const DEFAULTS = {
  mode: "computer",
  level: "easy",
  rules: "classic",
  names: ["", ""],
  /** Empty until the visitor chooses one. */
  guide: "",
  view: "above",
  sound: true,
  /** They have made a strike, so the gesture need not be shown. */
  taught: false,
};

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };

/** @param {Partial<typeof DEFAULTS>} changes */
export function remember(changes) {
  localStorage.setItem(KEY, JSON.stringify(Object.assign(preferences, changes)));
}
