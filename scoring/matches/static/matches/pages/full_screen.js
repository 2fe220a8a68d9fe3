const button = /** @type {HTMLButtonElement} */ (document.getElementById("full-screen"));

// An iPhone has no full screen for pages.
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
