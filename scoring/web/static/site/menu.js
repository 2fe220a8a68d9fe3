// The site's menu opens by itself, as a <details>. This shuts it on Escape or a tap elsewhere.

const openMenu = () => document.querySelector(".site-menu[open]");

// Not "click", which iOS sends only from things that can be tapped.
document.addEventListener("pointerdown", ({ target }) => {
  const menu = openMenu();
  if (menu && target instanceof Node && !menu.contains(target)) menu.removeAttribute("open");
});
document.addEventListener("keydown", ({ key }) => {
  const menu = openMenu();
  if (!menu || key !== "Escape") return;
  if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
  menu.removeAttribute("open");
});

export {};
