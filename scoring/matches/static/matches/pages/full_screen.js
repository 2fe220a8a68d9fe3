const button = /** @type {HTMLButtonElement} */ (document.getElementById("full-screen"));

// An iPhone has no full screen for pages.
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});

// Nobody touches the projector's laptop during a match. A refusal leaves it as it was.
document.addEventListener("fullscreenchange", () => {
  if (document.fullscreenElement) navigator.wakeLock?.request("screen").catch(() => {});
});
