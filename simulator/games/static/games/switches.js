// The switches that apply at once on any page with a board: sound, guide, view, full screen, help.

import { all, one, onTap } from "../site/dom.js";
import { preferences, remember } from "./preferences.js";

/** @import { Board } from "../board/board.js" */

const wide = matchMedia("(orientation: landscape) and (min-width: 36rem)");

/** @param {HTMLDialogElement} dialog @returns {Promise<string>} The button that closed it. */
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      one("#board").focus(); // Space strikes only while no button has the focus.
      resolve(dialog.returnValue);
    };
  });
}

export class Switches {
  /** The guide until the visitor chooses one. */
  usualGuide = "short";

  /** @param {Board} board @param {() => unknown} [open] Opens the page's sheet. */
  constructor(board, open = () => ask(/** @type {HTMLDialogElement} */ (one("#settings")))) {
    this.board = board;
    onTap("#choose", open);
    onTap("#how", () => ask(/** @type {HTMLDialogElement} */ (one("#help"))));
    onTap("#sound", () => this.#set({ sound: !preferences.sound }));
    // A button clicked with the mouse would keep the focus, and with it the Space that strikes.
    one(".play-bar").addEventListener("mousedown", (event) => event.preventDefault());
    one("#full-screen").hidden = !document.fullscreenEnabled;
    onTap("#full-screen", () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
    );
    one("#settings").addEventListener("change", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      if (name === "guide" || name === "view") this.#set({ [name]: value });
    });
    wide.addEventListener("change", () => this.apply());
    this.apply();
  }

  apply() {
    const { guide, sound, view } = preferences;
    const tilted = view === "seat" && wide.matches;
    this.board.configure({ guide: /** @type {"off"} */ (guide || this.usualGuide), sound, tilted });
    one("#sound").ariaPressed = String(sound);
    for (const radio of all(`[name=guide][value=${guide || "short"}], [name=view][value=${view}]`)) {
      Object.assign(radio, { checked: true });
    }
  }

  /** @param {Parameters<typeof remember>[0]} changes */
  #set(changes) {
    remember(changes);
    this.apply();
  }
}
