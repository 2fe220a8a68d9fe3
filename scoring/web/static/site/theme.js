// A classic script that blocks in <head>, so that the theme is set before the first paint.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");

  /** @param {string} theme */
  const show = (theme) => {
    root.dataset.theme = theme;
    document.querySelector(".theme-switch")?.setAttribute("aria-pressed", `${theme === "dark"}`);
  };

  const restore = () => {
    show(systemTheme()); // First, because reading storage throws where cookies are blocked.
    const chosen = localStorage.getItem("theme");
    if (chosen) show(chosen);
  };

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest(".theme-switch"))) return;
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    show(theme);
    // Switching back to the system's theme means following the system again.
    if (theme === systemTheme()) localStorage.removeItem("theme");
    else localStorage.setItem("theme", theme);
  });
  document.addEventListener("DOMContentLoaded", restore);
  system.addEventListener("change", restore);
  restore();
}
