// Keeps the presets of the rules in step with the options behind them.

import { all, one } from "/static/site/dom.js";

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
}

for (const preset of presets) {
  preset.addEventListener("input", () => {
    for (const [name, value] of optionsOf(preset)) field(name).value = value;
  });
}
options.addEventListener("input", showPreset);
addEventListener("pageshow", showPreset);
