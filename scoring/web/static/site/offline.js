// Has the browser keep the umpire's pages, once this one has loaded. Plain HTTP has no such worker.

import { one } from "./dom.js";

addEventListener("load", () => {
  // It fails when the connection does, and is tried again with the next page.
  navigator.serviceWorker?.register(one("[data-worker]").dataset.worker ?? "").catch(() => {});
});
