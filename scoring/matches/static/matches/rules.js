// Keeps the presets of the rules in step with the options behind them.

import { all, fill, onTap, one } from "../site/dom.js";

const presets = /** @type {HTMLInputElement[]} */ (all("#presets [data-options]"));
const options = /** @type {HTMLDetailsElement} */ (one("#options"));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (one(`[name=${name}]`, options));

/** @param {HTMLInputElement} preset @returns {[string, string][]} */
const optionsOf = (preset) =>
  Object.entries(JSON.parse(preset.dataset.options ?? "")).map(([name, value]) => [name, `${value ?? ""}`]);

function showPreset() {
  for (const preset of presets) {
    preset.checked = optionsOf(preset).every(([name, value]) => field(name).value === value);
  }
  if (!presets.some((preset) => preset.checked)) options.open = true;
  showQueenHint();
}

/** She usually stops counting where she alone would win the game: at 22 of 25, or at 24 of 29. */
function showQueenHint() {
  const usual = Number(field("game_points").value) - Number(field("queen_value").value);
  const stops = field("queen_stops_at");
  const odd = stops.value !== "" && Number(stops.value) !== usual && usual > 0 && !stops.disabled;
  fill(options, { odd, usual, stops: stops.value });
}

onTap("[data-usual]", (button) => {
  field("queen_stops_at").value = one("[data-fill=usual]", button).textContent ?? "";
  showPreset();
});

for (const preset of presets) {
  preset.addEventListener("input", () => {
    for (const [name, value] of optionsOf(preset)) field(name).value = value;
    showQueenHint();
  });
}
options.addEventListener("input", showPreset);
addEventListener("pageshow", showPreset);
