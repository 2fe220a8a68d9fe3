// The sheet in which a game is chosen, and the switches that apply at once.

import { all, one, onTap } from "/static/site/dom.js";
import { preferences, remember, rememberTerms, termsOf } from "./preferences.js";

/** @import { Board } from "/static/board/board.js" */
/** @import { Update } from "./types.js" */

const sheet = /** @type {HTMLDialogElement} */ (one("#settings"));
const sure = /** @type {HTMLDialogElement} */ (one("#sure"));
const form = /** @type {HTMLFormElement} */ (one("form", sheet));
const wide = matchMedia("(orientation: landscape) and (min-width: 36rem)");

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

const TERMS = /** @type {const} */ (["level", "rules", "name0", "name1"]);

/** @param {HTMLDialogElement} dialog @returns {Promise<string>} The button that closed it. */
function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      one("#board").focus(); // Space strikes only while no button has the focus.
      resolve(dialog.returnValue);
    };
  });
}

export class Settings {
  /** @param {Board} board @param {() => Update | undefined} current
   * @param {(how: {resume: boolean}) => void} start Starts the game that the preferences describe. */
  constructor(board, current, start) {
    this.board = board;
    this.current = current;
    this.start = start;
    onTap("#choose", () => this.#choose());
    onTap("[data-close]", () => sheet.close());
    onTap("#sound", () => this.#set({ sound: !preferences.sound }));
    // A button clicked with the mouse would keep the focus, and with it the Space that strikes.
    one(".play-bar").addEventListener("mousedown", (event) => event.preventDefault());
    one("#full-screen").hidden = !document.fullscreenEnabled;
    onTap("#full-screen", () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
    );
    form.addEventListener("change", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      if (name === "guide" || name === "view") this.#set({ [name]: value });
      if (name === "mode") this.#showTerms(value);
    });
    wide.addEventListener("change", () => this.apply());
  }

  apply() {
    const { guide, sound, view } = preferences;
    const usual = this.current()?.level === "easy" ? "coin" : "short";
    const tilted = view === "seat" && wide.matches;
    this.board.configure({ guide: /** @type {"off"} */ (guide || usual), sound, tilted });
    one("#sound").ariaPressed = String(sound);
  }

  /** @param {Parameters<typeof remember>[0]} changes */
  #set(changes) {
    remember(changes);
    this.apply();
  }

  /** @param {string} mode */
  #showTerms(mode) {
    for (const name of TERMS) field(name).value = termsOf(mode)[name];
    for (const part of all("[data-modes]", form)) part.hidden = !part.matches(`[data-modes~=${mode}]`);
  }

  async #choose() {
    field("mode").value = preferences.mode;
    field("view").value = preferences.view;
    field("guide").value = preferences.guide || "short";
    this.#showTerms(preferences.mode);
    const button = await ask(sheet);
    if (!button) return;

    const mode = field("mode").value;
    const was = termsOf(mode);
    const chosen = Object.fromEntries(TERMS.map((name) => [name, field(name).value.trim()]));
    const wantsNew = button === "new" || TERMS.some((name) => chosen[name] !== was[name]);
    const fresh = wantsNew && (!was.underway || (await ask(sure)) === "new");
    if (fresh) rememberTerms(mode, chosen);
    else if (mode === preferences.mode) return;
    remember({ mode });
    this.start({ resume: !fresh });
  }
}
