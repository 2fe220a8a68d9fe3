// The sheet in which a game is chosen.

import { all, one, onTap } from "../site/dom.js";
import { write } from "./panel.js";
import { preferences, remember, rememberTerms, termsOf } from "./preferences.js";
import { scoreOf } from "./sitting.js";
import { ask } from "./switches.js";

/** @import { Update } from "./types.js" */

/**
 * @typedef {object} Games What the sheet has the page do.
 * @property {(mode: string) => Promise<Update | undefined>} underway The game going in that mode.
 * @property {(how: {resume: boolean}) => void} start Sits down to what the preferences describe.
 * @property {(game: Update, names: string[]) => void} rename
 */

const sheet = /** @type {HTMLDialogElement} */ (one("#settings"));
const sure = /** @type {HTMLDialogElement} */ (one("#sure"));
const form = /** @type {HTMLFormElement} */ (one("form", sheet));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

const NAMES = /** @type {const} */ (["name0", "name1"]);
const TERMS = /** @type {const} */ (["level", "rules", ...NAMES]);

/** What the sheet shows for that game, on whichever device it began. @param {Update} game */
export function termsOfGame({ mode, level, rules, scene }) {
  const terms = termsOf(mode);
  if (mode !== "practice") terms.rules = rules;
  if (level) terms.level = level;
  if (mode !== "local") return terms;
  NAMES.forEach((key, side) => {
    const { text } = scene.sides[side];
    terms[key] = text === field(key).placeholder ? "" : text;
  });
  return terms;
}

export class Settings {
  /** The terms that the sheet offered, before the visitor changed any. */
  #offered = termsOf(preferences.mode);

  /** @param {Games} games */
  constructor(games) {
    this.games = games;
    onTap("[data-close]", () => sheet.close());
    form.addEventListener("change", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      if (name === "mode") this.#showTerms(value);
    });
  }

  /** @param {string} mode */
  #showTerms(mode) {
    this.#offered = termsOf(mode);
    for (const name of TERMS) field(name).value = this.#offered[name];
    for (const part of all("[data-modes]", form)) part.hidden = !part.matches(`[data-modes~=${mode}]`);
  }

  /** @param {import("./own_game.js").OwnGame} [sitting] The game on the screen. */
  async choose(sitting) {
    const shown = sitting?.aside ? sitting.game.mode : preferences.mode;
    field("mode").value = shown;
    this.#showTerms(shown);
    const button = await ask(sheet);
    if (!button) return;

    const mode = field("mode").value;
    const chosen = Object.fromEntries(TERMS.map((name) => [name, field(name).value.trim()]));
    const changed = TERMS.some((name) => chosen[name] !== this.#offered[name]);
    const game = button === "new" || changed ? await this.games.underway(mode) : undefined;
    let answer = button === "new" || changed ? "new" : "keep";
    if (game) answer = await this.#askAbout(game, chosen, button === "new");

    if (game && answer === "rename") return this.games.rename(game, [chosen.name0, chosen.name1]);
    if (answer === "new") rememberTerms(mode, chosen);
    else if (mode === shown && sitting) return;
    remember({ mode });
    this.games.start({ resume: answer !== "new" });
  }

  /** @param {Update} game @param {Record<string, string>} chosen @param {boolean} wantsNew
   * @returns {Promise<string>} "new", "rename", or anything else to play on. */
  async #askAbout(game, chosen, wantsNew) {
    const terms = termsOfGame(game);
    const differing = TERMS.filter((name) => chosen[name] !== terms[name]);
    if (!wantsNew && !differing.length) return "keep";
    write("#going", scoreOf(game.scene.sides));
    one("[value=rename]", sure).hidden = wantsNew || !differing.every((name) => name.startsWith("name"));
    return ask(sure);
  }
}
