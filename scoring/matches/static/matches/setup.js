// Keeps the set-up form's labels and seats in step with what has been typed.

const form = /** @type {HTMLFormElement} */ (document.getElementById("setup"));
const seats = /** @type {HTMLElement} */ (document.getElementById("seats"));
const labels = /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-names]"));
const unnamed = new Map([...labels].map((label) => [label, label.textContent]));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

function showNames() {
  const players = Number(field("doubles").value) + 1;
  for (const label of labels) {
    const names = (label.dataset.names ?? "").split(" ").slice(0, players);
    const typed = names.map((name) => field(name).value.trim()).filter(Boolean);
    const isolated = typed.map((name) => Object.assign(document.createElement("bdi"), { textContent: name }));
    const pair = isolated.flatMap((name) => [" & ", name]).slice(1);
    label.replaceChildren(...(pair.length ? pair : [unnamed.get(label) ?? ""]));
  }
}

function showSeats() {
  const toss = Number(field("toss_winner").value);
  const breaking = field("chose_break").value === "1" ? toss : 1 - toss;
  const places = seats.querySelectorAll("li");
  seats.querySelectorAll("fieldset").forEach((pair, side) => {
    const breaks = side === breaking;
    const legend = /** @type {HTMLElement} */ (pair.querySelector("legend"));
    legend.textContent = (breaks ? seats.dataset.breaks : seats.dataset.follows) ?? "";
    pair.classList.toggle("breaking", breaks);
    for (const choice of pair.querySelectorAll("label")) {
      const seat = (breaks ? 0 : 1) + (choice.querySelector(":checked") ? 0 : 2);
      places.item(seat).textContent = choice.textContent;
    }
  });
}

function show() {
  showNames();
  showSeats();
  for (const side of "ab") field(`${side}_partner`).required = field("doubles").value === "1";
}

form.addEventListener("input", show);

field("time_zone").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
addEventListener("pageshow", show);

export {};
