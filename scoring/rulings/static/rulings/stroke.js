// The buttons that count pocketed men. One listener serves every form, present or swapped in later.

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest(".tally [data-step]") : null;
  const count = button?.parentElement?.querySelector("input");
  if (!(button instanceof HTMLElement && count)) return;

  const men = Math.min(Number(count.value) + Number(button.dataset.step), Number(count.max));
  // Nought is blank, which lets the style sheet tell it from a count even after form.reset().
  count.value = men > 0 ? String(men) : "";
  for (const type of ["input", "change"]) count.dispatchEvent(new Event(type, { bubbles: true }));
});

export {};
