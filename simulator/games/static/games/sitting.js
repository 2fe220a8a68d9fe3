// One game from start to end: take a move from the person or from elsewhere, and show what it
// did. A page adds what is its own by extending `reach`, `yourMove`, `betweenBoards` and `finish`.

import { pause, Refusal } from "../site/client.js";
import { forgetCalls, isYou, prompt, showStrip, tell, warn } from "./panel.js";
import { until } from "./seat.js";
import { say } from "./words.js";

/** @import { Seat } from "./seat.js" */
/** @import { Server } from "./server.js" */
/** @import { Intent, Move, Side, Turn, Update } from "./types.js" */

/** Time to read why something came back, before the computer goes on. */
const READING_MS = 1200;

/** @param {Side[]} sides */
export const scoreOf = (sides) => sides.map(({ text, points }) => `${text} ${points}`).join(" · ");

export class Sitting {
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
    await this.#jumpTo(this.game);
    while (!this.game.scene.over) {
      const { turn } = this.game.scene;
      const update = await (this.#isYours(turn) ? this.yourMove(turn, this.signal) : this.#other());
      if (update && !update.moves.length) await this.#jumpTo(update);
      for (const move of update?.moves ?? []) await this.#show(move);
    }
    await this.finish();
  }

  /** Between boards, anyone who plays may go on. @param {Turn | null} turn */
  #isYours(turn) {
    return turn ? this.game.yours.includes(turn.side) : this.game.yours.length > 0;
  }

  #sayWhoPlays() {
    const { turn, sides } = this.game.scene;
    const against = turn?.computer && this.game.yours.length;
    prompt(turn ? say(against ? "computerTurn" : "waiting", { name: sides[turn.side].text }) : "");
  }

  #other() {
    this.#sayWhoPlays();
    return this.server.news(this.game, this.signal);
  }

  /** @param {Turn | null} turn @param {AbortSignal} signal
   * @returns {Promise<Update | null>} Null if the move was refused. */
  async yourMove(turn, signal) {
    const intent = await (turn ? this.#askForMove(turn, signal) : this.betweenBoards());
    prompt("");
    try {
      return await this.server.move(this.game, intent, signal);
    } catch (error) {
      if (!(error instanceof Refusal) || [403, 404].includes(error.status)) throw error;
      this.board.recall();
      this.#refusal = error.message;
      return error.status === 409 ? { ...(await this.server.news(this.game, signal)), moves: [] } : null;
    }
  }

  /** @param {Turn} turn @param {AbortSignal} signal */
  async #askForMove(turn, signal) {
    await this.#wait(this.board.face(this.#facesTop(turn)));
    signal.throwIfAborted();
    const asked = this.seat.ask(this.game, turn, signal);
    if (this.#refusal) warn(this.#refusal);
    this.#refusal = "";
    return asked;
  }

  /** @returns {Promise<Intent>} */
  async betweenBoards() {
    await this.seat.announce(this.boardVerdict(), scoreOf(this.game.scene.sides), say("nextBoard"), this.signal);
    return { next_board: true };
  }

  boardVerdict() {
    return this.#winner(this.game.scene.board_to ?? 0, "youWinBoard", "winsBoard");
  }

  /** @param {Move} move */
  async #show({ side, strike, motion, call, scene }) {
    const theirs = !this.#isYours(this.game.scene.turn);
    if (theirs) this.#sayWhoPlays();
    if (strike && motion) {
      if (theirs) await this.#wait(this.board.perform({ top: side === 1, strike }));
      await this.#wait(this.board.play(motion));
    }
    this.reach({ ...this.game, scene, call });
    await this.#wait(this.board.show(scene.coins));
    if (scene.turn?.computer && (call.centre.length || !strike)) await this.#wait(pause(READING_MS));
  }

  /** @param {Update} update */
  async #jumpTo(update) {
    this.reach(update);
    await this.#wait(this.board.show(update.scene.coins));
  }

  /** The screen has caught up with this much of the game. @param {Update} game */
  reach(game) {
    this.game = game;
    showStrip(game);
    if (game.call) tell(game.call);
  }

  async finish() {
    const { scene, call } = this.game;
    await this.seat.announce(this.verdict(), scoreOf(scene.sides) || (call?.do ?? ""), say("again"), this.signal);
  }

  verdict() {
    const { sides, winner } = this.game.scene;
    if (!sides.length) return say("cleared");
    return winner === null ? say("drawn") : this.#winner(winner, "youWinMatch", "winsMatch");
  }

  /** @param {number} side @param {string} you @param {string} other */
  #winner(side, you, other) {
    return say(isYou(this.game, side) ? you : other, { name: this.game.scene.sides[side]?.text });
  }

  /** Whoever plays at this screen strikes from its bottom. @param {Turn | null} turn */
  #facesTop(turn) {
    const { yours } = this.game;
    return (yours.length > 1 ? turn?.side : yours[0]) === 1;
  }

  /** @param {Promise<unknown>} animation */
  #wait(animation) {
    return until(this.signal, (resolve) => animation.then(resolve));
  }
}
