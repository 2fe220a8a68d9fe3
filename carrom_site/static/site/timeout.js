/** A signal that aborts after a while. Safari 15 and Chrome 100 have no AbortSignal.timeout.
 * @param {number} milliseconds */
export function timeout(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(new DOMException("No answer in time", "TimeoutError")), milliseconds);
  return controller.signal;
}
