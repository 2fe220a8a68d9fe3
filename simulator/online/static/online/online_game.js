// A game against a person, which may move on or end while this screen waits for a strike.

import { prompt, write } from "../games/panel.js";
import { Sitting } from "../games/sitting.js";
import { say } from "../games/words.js";
import { one } from "../site/dom.js";
import { chime } from "./alerts.js";
import { showRatings } from "./standing.js";

/** @import { Seat } from "../games/seat.js" */
/** @import { Turn, Update } from "../games/types.js" */
/** @import { Link } from "./link.js" */

export class OnlineGame extends Sitting {
  /** The last turn shown was this player's. */
  #yours = false;

  /** @param {Link} link @param {Seat} seat @param {AbortSignal} signal */
  constructor(link, seat, signal) {
    super(link.latest, link, seat, signal);
    this.link = link;
  }

  /** @param {Turn | null} turn @param {AbortSignal} signal */
  async yourMove(turn, signal) {
    const { link, game } = this;
    const movedOn = () => link.latest.scene.seq > game.scene.seq;
    prompt("");
    await link.when(({ players }) => movedOn() || players.every(({ seated }) => seated), signal);
    if (!turn || movedOn()) return link.news(game, signal);

    if (!this.#yours) chime();
    this.#yours = true;
    const over = new AbortController();
    try {
      return await Promise.race([super.yourMove(turn, over.signal), link.news(game, over.signal)]);
    } finally {
      over.abort();
      // The move came from another tab, or the game has ended.
      if (movedOn() && ["aiming", "placing"].includes(one("#board").dataset.state ?? "")) this.board.rest();
      if (movedOn()) prompt("");
    }
  }

  /** @param {Update} game */
  reach(game) {
    super.reach(game);
    const { scene, yours } = game;
    this.#yours &&= scene.turn?.side === yours[0];
    if (one("#board").dataset.state === "launched") this.board.rest();
    if (Number(one(".play").dataset.mostGames) > 1) {
      const won = scene.sides.map((side) => side.games_won).join("–");
      write("#board-number", say("gameAndBoard", { game: scene.game, board: scene.board, won }));
    }
    const between = scene.board_to !== null && !scene.over;
    one("#result").hidden = !between;
    if (between) this.#announce(this.boardVerdict(), `${this.#score()}\n${say("racking")}`);
  }

  async finish() {
    const { ending, players, yours, scene, rated, counts } = this.link.latest;
    const loser = 1 - (scene.winner ?? 0);
    const why = yours.includes(loser) ? `you_${ending}` : `${ending}`;
    const scored = scene.sides.some((side) => side.points);
    const { rating, change } = players[yours[0]] ?? {};
    const lines = [
      ending === "played" ? "" : say(ending === "aborted" ? ending : why, { name: scene.sides[loser].text }),
      scored && ending !== "aborted" ? this.#score() : "",
    ];
    if (typeof change === "number") lines.push(say("newRating", { rating, change: signed(change) }));
    else if (rated && yours.length && ending !== "aborted") lines.push(say(counts ? "ratingStays" : "notCounted"));
    showRatings(this.link.latest);
    this.board.rest();
    one("#afterwards").hidden = false;
    one("#result").classList.add("over");
    one(".play").dataset.ending = `${ending}`;
    this.#announce(ending === "aborted" ? say("abortedTitle") : this.verdict(), lines.filter(Boolean).join("\n"));
  }

  /** Without the names, since a guest's may end in a number. */
  #score() {
    const [you] = this.game.yours;
    const points = this.game.scene.sides.map((side) => side.points);
    if (you === undefined) return say("score", { points: points.join("–") });
    return say("yourScore", { yours: points[you], theirs: points[1 - you] });
  }

  /** @param {string} title @param {string} text */
  #announce(title, text) {
    write("#result-title", title);
    write("#result-text", text);
    prompt(title);
    one("#result").hidden = false;
  }
}

/** @param {number} change */
const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);
