// A file past the server's limit is refused here, beside its field, before it is sent.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.most) return;
  const tooLarge = (target.files?.[0]?.size ?? 0) > Number(target.dataset.most);
  target.setCustomValidity(tooLarge ? (target.dataset.tooLarge ?? "") : "");
  target.reportValidity();
  if (tooLarge) target.value = "";
});

// Pasting instead must not be held up by the file that was refused.
document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLTextAreaElement)) return;
  const file = target.form?.elements.namedItem("file");
  if (file instanceof HTMLInputElement) file.setCustomValidity("");
});
