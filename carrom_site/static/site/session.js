// A page can outlive a login in another tab, which replaces the session's cookie and the CSRF token.
// So whatever a page sends takes the token from the cookie at that moment.

const FIELD = "csrfmiddlewaretoken";
const HEADER = "X-CSRFToken";

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

/** As `fetch`, with the CSRF token. A request that crossed with a login is sent again.
 * @param {string} url @param {RequestInit} request */
export async function fetchInSession(url, request = {}) {
  for (;;) {
    const response = await fetch(url, { ...request, headers: { ...request.headers, [HEADER]: csrfToken() } });
    const seconds = response.status === 403 && Number(response.headers.get("Retry-After"));
    if (!seconds) return response;
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}

document.addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  if (formData.has(FIELD)) formData.set(FIELD, csrfToken());
});

document.addEventListener("htmx:configRequest", (event) => {
  const { headers, formData } = /** @type {CustomEvent} */ (event).detail;
  formData.delete(FIELD); // Django would prefer the form's own token to the header.
  headers[HEADER] = csrfToken();
});
