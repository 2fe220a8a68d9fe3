// The key travels in the link's fragment, which the browser never sends. Post it with the name.

const key = /** @type {HTMLInputElement} */ (document.querySelector("input[name=key]"));

function takeKey() {
  if (!location.hash) return;
  key.value = location.hash.slice(1);
}

takeKey();
addEventListener("hashchange", takeKey);

export {};
