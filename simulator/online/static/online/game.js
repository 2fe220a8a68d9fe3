// The page of an online game, for its players and for whoever watches.

import { report, showConnection } from "../games/panel.js";
import { Seat } from "../games/seat.js";
import { Server } from "../games/server.js";
import { takeBack } from "../site/client.js";
import { ask, Switches } from "../games/switches.js";
import { say } from "../games/words.js";
import { one, onTap } from "../site/dom.js";
import { Link } from "./link.js";
import { OnlineGame } from "./online_game.js";
import "./sharing.js";
import { showRatings, showStanding } from "./standing.js";

const TICK_MS = 200;

const page = one(".play").dataset;
const { signal } = new AbortController();
const seat = new Seat();
new Switches(seat.board);

/** @param {Link} link */
function offerActions(link) {
  /** @param {string} what @param {string} [method] */
  const act = (what, method) => link.act(what, signal, method).catch(report);
  onTap("#give-up", async () => {
    const what = link.latest.may_abort ? "abort" : "resign";
    if (await ask(/** @type {HTMLDialogElement} */ (one(`#sure-${what}`)))) act(what);
  });
  onTap("#call", () => act("call"));
  onTap("#onwards", () => act("rematch"));
  onTap("#decline", () => act("rematch", "DELETE"));
  addEventListener("pagehide", () => {
    const { id, players, yours } = link.latest;
    if (players[yours[0]]?.wants_rematch) takeBack(`${page.games}${id}/rematch/`);
  });
}

/** Whoever comes back to look at an old game stays with it. @param {Link} link */
async function followRematch(link) {
  if (link.latest.rematch) return;
  await link.when(({ rematch }) => Boolean(rematch), signal);
  if (link.latest.yours.length) location.assign(`${page.lobby}${link.latest.rematch}/`);
}

async function sitDown() {
  const link = new Link(page, await new Server(page, showConnection).ask(`${page.games}${page.id}/`, signal));
  const show = () => showStanding(link);
  link.events.addEventListener("change", show);
  setInterval(show, TICK_MS);
  show();
  showRatings(link.latest);
  for (const side of link.latest.yours) one(`[data-side="${side}"] [data-you]`).hidden = false;
  one(".play").classList.toggle("watching", !link.latest.yours.length);
  offerActions(link);
  await Promise.all([link.keepUp(signal), followRematch(link), new OnlineGame(link, seat, signal).run()]);
}

sitDown().catch((error) => report(error, say("reload")));
