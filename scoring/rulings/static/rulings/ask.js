// A ruling on an earlier question must not pass for the answer to this one.

/** @param {boolean} answered */
function show(answered) {
  document.getElementById("answer")?.toggleAttribute("hidden", !answered);
  document.getElementById("unanswered")?.toggleAttribute("hidden", answered);
}

document.addEventListener("htmx:afterSwap", () => show(true));
document.addEventListener("htmx:sendError", () => show(false));
document.addEventListener("htmx:responseError", () => show(false));

export {};
