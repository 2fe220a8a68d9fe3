// Writes each form's choices on it, as data-chosen="format=swiss twice=on", so that a style sheet
// can hide the fields that do not apply. A classic script that blocks in <head>, so that they are
// hidden before the first paint.
{
  const mark = () => {
    for (const form of document.forms) {
      const fields = /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */ (
        form.querySelectorAll("input:checked, select")
      );
      form.setAttribute("data-chosen", Array.from(fields, ({ name, value }) => `${name}=${value}`).join(" "));
    }
  };

  new MutationObserver(mark).observe(document, { childList: true, subtree: true });
  // Going back to a page restores its choices with no event but the last of these.
  for (const type of ["input", "change", "pageshow"]) addEventListener(type, mark);
}
