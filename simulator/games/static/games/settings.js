// The sheet in which a game is chosen, and the switches that apply at once.

import { all, one, onTap } from "/static/site/dom.js";
import { preferences, remember } from "./preferences.js";

/** @import { Board } from "/static/board/board.js" */
/** @import { Update } from "./types.js" */

const sheet = /** @type {HTMLDialogElement} */ (one("#settings"));
const sure = /** @type {HTMLDialogElement} */ (one("#sure"));
const form = /** @type {HTMLFormElement} */ (one("form", sheet));
const wide = matchMedia("(orientation: landscape) and (min-width: 36rem)");

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {HTMLDialogElement} dialog @returns {Promise<string>} The button that closed it. */
function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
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
    one("#full-screen").hidden = !document.fullscreenEnabled;
    onTap("#full-screen", () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
    );
    form.addEventListener("change", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      if (name === "guide" || name === "view") this.#set({ [name]: value });
      this.#showRelevant();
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

  #showRelevant() {
    for (const part of all("[data-modes]", form)) {
      part.hidden = !part.matches(`[data-modes~=${field("mode").value}]`);
    }
  }

  async #choose() {
    const { mode, level, rules, view, guide, names } = preferences;
    const shown = { mode, level, rules, view, guide: guide || "short", name0: names[0], name1: names[1] };
    for (const [name, value] of Object.entries(shown)) field(name).value = value ?? "";
    this.#showRelevant();
    const button = await ask(sheet);
    one("#main").focus(); // Space strikes only while no button has the focus.
    if (!button) return;

    const chosen = {
      mode: field("mode").value,
      level: field("level").value,
      rules: field("rules").value,
      names: [field("name0").value.trim(), field("name1").value.trim()],
    };
    const terms = [...form.querySelectorAll("[data-modes]:not([hidden]) input")].map((input) => input.getAttribute("name"));
    const changed = Object.entries(shown).some(([name, was]) => terms.includes(name) && field(name).value !== was);
    const fresh = button === "new" || changed;
    const scene = this.current()?.scene;
    // Another mode's game is only put aside, and is there to come back to.
    if (chosen.mode === mode && !fresh) return;
    if (chosen.mode === mode && scene?.seq && scene.turn && (await ask(sure)) !== "new") return;
    remember(chosen);
    this.start({ resume: !fresh });
  }
}
