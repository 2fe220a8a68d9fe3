import { Board } from "/static/board/board.js";

window.told = { strikes: [], places: [], aims: [], blocked: 0 };
window.board = new Board(document.querySelector("#host"), {
  label: "Carrom board",
  onStrike: (strike) => told.strikes.push(strike),
  onPlace: (point) => told.places.push(point),
  onAim: (aim) => told.aims.push(aim),
  onBlocked: () => told.blocked++,
});
