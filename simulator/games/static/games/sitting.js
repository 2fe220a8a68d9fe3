// One game from start to end: take a move from the person or the computer, and show what it did.

import { forgetCalls, isYou, prompt, showRecord, showStrip, tell, warn } from "./panel.js";
import { rememberTerms } from "./preferences.js";
import { until } from "./seat.js";
import { pause, Refusal } from "./server.js";
import { say } from "./words.js";

/** @import { Seat } from "./seat.js" */
/** @import { Server } from "./server.js" */
/** @import { Intent, Move, Side, Turn, Update } from "./types.js" */

/** Time to read why something came back, before the computer goes on. */
const READING_MS = 1200;

/** @param {Side[]} sides */
const scoreOf = (sides) => sides.map(({ name, points }) => `${name} ${points}`).join(" · ");

export class Sitting {
  /** The personal best before this game. @type {number | null} */
  #best = null;
  #played = false;
  #refusal = "";

  /** @param {Update} game @param {Server} server @param {Seat} seat @param {AbortSignal} signal */
  constructor(game, server, seat, signal) {
    /** The game as far as it has been shown. */
    this.game = game;
    this.server = server;
    this.seat = seat;
    this.board = seat.board;
    this.signal = signal;
  }

  /** Ends when the game is over and the person asks for another. */
  async run() {
    forgetCalls();
    this.board.face(this.#facesTop(this.game.scene.turn), { animate: false });
    this.#record().then((best) => (this.#best = best), () => {});
    await this.#jumpTo(this.game);
    while (!this.game.scene.over) {
      const { turn } = this.game.scene;
      const update = await (turn?.computer ? this.#computer() : this.#person(turn));
      if (update && !update.moves.length) await this.#jumpTo(update);
      for (const move of update?.moves ?? []) await this.#show(move);
    }
    await this.#finish();
  }

  async hint() {
    const { seq } = this.game.scene;
    const shot = await this.server.hint(this.game, this.signal);
    if (seq !== this.game.scene.seq) return;
    this.seat.offerHint(shot);
    prompt(say("hinted"));
  }

  #computer() {
    prompt(say("computerTurn"));
    return this.server.news(this.game, this.signal);
  }

  /** @param {Turn | null} turn @returns {Promise<Update | null>} Null if the move was refused. */
  async #person(turn) {
    const intent = await (turn ? this.#askForMove(turn) : this.#askForNextBoard());
    prompt("");
    try {
      return await this.server.move(this.game, intent, this.signal);
    } catch (error) {
      if (!(error instanceof Refusal) || [403, 404].includes(error.status)) throw error;
      this.board.recall();
      this.#refusal = error.message;
      return error.status === 409 ? { ...(await this.server.news(this.game, this.signal)), moves: [] } : null;
    }
  }

  /** @param {Turn} turn */
  async #askForMove(turn) {
    await this.#wait(this.board.face(this.#facesTop(turn)));
    const asked = this.seat.ask(this.game, turn, this.signal);
    if (this.#refusal) warn(this.#refusal);
    this.#refusal = "";
    return asked;
  }

  /** @returns {Promise<Intent>} */
  async #askForNextBoard() {
    const { board_to, sides } = this.game.scene;
    this.#record().catch(() => {});
    const title = this.#winner(board_to ?? 0, "youWinBoard", "winsBoard");
    await this.seat.announce(title, scoreOf(sides), say("nextBoard"), this.signal);
    return { next_board: true };
  }

  /** @param {Move} move */
  async #show({ side, strike, motion, call, scene }) {
    const computer = this.game.scene.turn?.computer;
    this.#played = true;
    if (computer) prompt(say("computerTurn"));
    if (strike && motion) {
      if (computer) await this.#wait(this.board.perform({ top: side === 1, strike }));
      await this.#wait(this.board.play(motion));
    }
    this.#reach({ ...this.game, scene, call });
    await this.#wait(this.board.show(scene.coins));
    if (scene.turn?.computer && (call.centre.length || !strike)) await this.#wait(pause(READING_MS));
  }

  /** @param {Update} update */
  async #jumpTo(update) {
    this.#reach(update);
    await this.#wait(this.board.show(update.scene.coins));
  }

  /** @param {Update} game */
  #reach(game) {
    this.game = game;
    rememberTerms(game.mode, { underway: Boolean(game.scene.seq && !game.scene.over) });
    showStrip(game);
    if (game.call) tell(game.call);
  }

  async #finish() {
    const { scene, call } = this.game;
    const best = await this.#record();
    const solo = say(best === this.#best || !this.#played ? "cleared" : "newBest");
    const title = scene.sides.length ? this.#winner(scene.winner ?? 0, "youWinMatch", "winsMatch") : solo;
    await this.seat.announce(title, scoreOf(scene.sides) || (call?.do ?? ""), say("again"), this.signal);
  }

  async #record() {
    const record = await this.server.record(this.signal);
    showRecord(record);
    return record.best;
  }

  /** @param {number} side @param {string} you @param {string} other */
  #winner(side, you, other) {
    return say(isYou(this.game, side) ? you : other, { name: this.game.scene.sides[side]?.name });
  }

  /** Two players share the bottom of the screen. @param {Turn | null} turn */
  #facesTop(turn) {
    return this.game.mode === "local" && turn?.side === 1;
  }

  /** @param {Promise<unknown>} animation */
  #wait(animation) {
    return until(this.signal, (resolve) => animation.then(resolve));
  }
}
