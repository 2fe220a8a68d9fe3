// <button data-ticks="#list" hidden> ticks every box in the list, or clears them if all are ticked.

import { all } from "../site/dom.js";

for (const button of all("[data-ticks]")) {
  const boxes = /** @type {HTMLInputElement[]} */ (all(`${button.dataset.ticks} input[type=checkbox]`));
  button.hidden = boxes.length < 2;
  button.addEventListener("click", () => {
    const checked = boxes.some((box) => !box.checked);
    for (const box of boxes) box.checked = checked;
  });
}
