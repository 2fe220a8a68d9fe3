// The sheet in which a game is chosen.

import { all, one, onTap } from "/static/site/dom.js";
import { preferences, remember, rememberTerms, termsOf } from "./preferences.js";
import { ask } from "./switches.js";

const sheet = /** @type {HTMLDialogElement} */ (one("#settings"));
const sure = /** @type {HTMLDialogElement} */ (one("#sure"));
const form = /** @type {HTMLFormElement} */ (one("form", sheet));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

const TERMS = /** @type {const} */ (["level", "rules", "name0", "name1"]);

export class Settings {
  /** @param {(how: {resume: boolean}) => void} start Starts the game that the preferences describe. */
  constructor(start) {
    this.start = start;
    onTap("[data-close]", () => sheet.close());
    form.addEventListener("change", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      if (name === "mode") this.#showTerms(value);
    });
  }

  /** @param {string} mode */
  #showTerms(mode) {
    for (const name of TERMS) field(name).value = termsOf(mode)[name];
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
    const was = termsOf(mode);
    const chosen = Object.fromEntries(TERMS.map((name) => [name, field(name).value.trim()]));
    const wantsNew = button === "new" || TERMS.some((name) => chosen[name] !== was[name]);
    const fresh = wantsNew && (!was.underway || (await ask(sure)) === "new");
    if (fresh) rememberTerms(mode, chosen);
    else if (mode === shown && sitting) return;
    remember({ mode });
    this.start({ resume: !fresh });
  }
}
