// The replay page. At rest it shows the board before a strike, with that strike drawn on it.

import { seated } from "../board/plane.js";
import { write } from "../games/panel.js";
import { Playback } from "../games/playback.js";
import { say } from "../games/words.js";
import { all, one } from "../site/dom.js";
import { queryOf } from "./address.js";
import { showCalls, showFinding, showScore } from "./caption.js";
import { ask, board, bringBoardIntoView, complain, onPress, page, refused } from "./page.js";
import { Review } from "./review.js";
import { chaptersOf } from "./story.js";

/** @import { Chapter } from "./story.js" */
/** @import { Replay, Shot } from "./types.js" */

const TEMPOS = [1, 2, 4, 0.5];
/** Scrubbing past a strike should neither fetch its paths nor rewrite the address. */
const SETTLE_MS = 80;

const input = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (one(selector));
const scrub = input("#scrub");
const query = new URLSearchParams(location.search);

/** @type {Map<string, Promise<Shot>>} */
const shots = new Map();

/** @param {string} url @returns {Promise<Shot>} */
function shotAt(url) {
  const shot = shots.get(url) ?? ask(url);
  shots.set(url, shot);
  shot.catch(() => shots.delete(url));
  return shot;
}

/** @param {Chapter} chapter */
const played = ({ seq }) => shotAt(`${page.api}strikes/${seq}/`);

class Page {
  #settling = 0;
  #top = page.side === "1";

  /** @param {Replay} replay */
  constructor(replay) {
    const { chapters, ending } = chaptersOf(replay);
    this.chapters = chapters;
    this.ending = ending;
    const steps = chapters.map((chapter) => ({
      before: chapter.before.coins,
      after: chapter.after.coins,
      shot: () => played(chapter),
    }));
    this.playback = new Playback(board, steps, () => this.#show());
    const replayed = {
      changed: () => this.#show(),
      place: () => this.playback.at,
      visit: (/** @type {number} */ seq) => this.#visit(seq),
    };
    this.review = "coached" in page ? new Review(chapters, replayed) : null;
    scrub.max = String(chapters.length);
    board.face(this.#top, { animate: false });
    this.#listen();
  }

  async open() {
    const asked = query.get("strike");
    const at = this.chapters.findIndex(({ seq }) => String(seq) === asked);
    if (asked && at < 0) complain(say("noSuchStrike"));
    this.playback.seek(at);
    for (const control of all(".coach [disabled]")) control.removeAttribute("disabled");
    await (query.has("review") ? this.review?.request() : this.review?.open());
  }

  /** @returns {Chapter | undefined} */
  get #chapter() {
    return this.chapters[this.playback.at];
  }

  #listen() {
    const { playback } = this;
    let tempo = 0;
    /** @type {Record<string, () => unknown>} */
    const buttons = {
      "#back": () => playback.seek(playback.at - (playback.moving ? 0 : 1)),
      "#toggle": () => playback.toggle().catch(refused),
      "#forward": () => this.#chapter && playback.step().catch(refused),
      "#tempo": () => {
        tempo = (tempo + 1) % TEMPOS.length;
        playback.tempo = TEMPOS[tempo];
        write("#tempo b", TEMPOS[tempo].toLocaleString(document.documentElement.lang));
      },
      "#turn": () => board.face((this.#top = !this.#top)),
    };
    for (const [selector, press] of Object.entries(buttons)) one(selector).addEventListener("click", press);
    scrub.addEventListener("input", () => playback.seek(scrub.valueAsNumber));
    addEventListener("keydown", (event) => {
      const { key, target, altKey, ctrlKey, metaKey } = event;
      const taken = key === " " ? "input, button, summary" : "input";
      const selector = { ArrowLeft: "#back", ArrowRight: "#forward", " ": "#toggle" }[key];
      if (!selector || altKey || ctrlKey || metaKey || (target instanceof Element && target.matches(taken))) return;
      event.preventDefault();
      buttons[selector]();
    });
    one("#shots").addEventListener("change", () => playback.seek(playback.at));
    one("#watch").addEventListener("click", () => this.#watch().catch(refused));
    onPress("#retry", async () => {
      const { url } = await ask(`${page.api}strikes/${this.#chapter?.seq}/drills/`, {});
      location.assign(url);
    });
  }

  /** @param {number} seq */
  #visit(seq) {
    input("[name=shot][value=better]").checked = true;
    this.playback.seek(this.chapters.findIndex((chapter) => chapter.seq === seq));
    board.face((this.#top = this.#chapter?.side === 1));
    bringBoardIntoView();
  }

  #show() {
    const { at, running } = this.playback;
    const [chapter, total] = [this.#chapter, this.chapters.length];
    const title = chapter ? say("strikeOf", { count: at + 1, total }) : say(this.ending.over ? "end" : "soFar");
    write("#title", title);
    Object.assign(scrub, { valueAsNumber: at, ariaValueText: title });
    one("#toggle").ariaLabel = say(running ? "pause" : "play");
    one("#toggle").classList.toggle("running", running);
    one("#said").ariaLive = running ? "off" : "polite";
    showScore(chapter?.before ?? this.ending);
    showCalls((chapter ?? this.chapters[total - 1]).calls);
    showFinding(chapter && this.review?.findingOn(chapter));
    one("#outdated").hidden = chapter?.drawn ?? true;
    one("#onwards").hidden = !chapter || !this.review;
    input("#link").value = `${page.link}${chapter ? `?strike=${chapter.seq}` : ""}`;
    if (chapter) one("#edit").setAttribute("href", `${page.editor}${queryOf(settingOf(chapter))}`);
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#settle().catch(refused), SETTLE_MS);
  }

  async #settle() {
    const [chapter, settling] = [this.#chapter, this.#settling];
    history.replaceState(null, "", chapter ? `?strike=${chapter.seq}` : location.pathname);
    const following = this.chapters[this.playback.at + 1];
    if (following && this.playback.moving) await played(following);
    if (!chapter || this.playback.moving) return;
    const { motion, good, ...shot } = await this.#chosenShot(chapter);
    if (motion && settling === this.#settling && !this.playback.moving) board.sketch({ ...shot, motion }, { good });
  }

  /** @param {Chapter} chapter */
  async #chosenShot(chapter) {
    const { review } = this;
    const better = review?.findingOn(chapter)?.better && input("[name=shot][value=better]").checked;
    const shot = await (review && better ? shotAt(review.betterShotUrl(chapter)) : played(chapter));
    return { ...shot, good: Boolean(better) };
  }

  async #watch() {
    const chapter = this.#chapter;
    const shot = chapter && (await this.#chosenShot(chapter));
    bringBoardIntoView();
    if (shot && chapter === this.#chapter) await this.playback.digress(shot);
  }
}

/** The position as its player saw it. @param {Chapter} chapter */
function settingOf({ side, before: { coins, turn } }) {
  const seen = coins.map((coin) => ({ ...coin, ...seated(coin, side === 1) }));
  return { coins: seen, colour: turn?.colour, backward: turn?.backward ?? false };
}

ask(`${page.api}`)
  .then((replay) => new Page(replay).open())
  .catch(refused);
