// A page can outlive a login in another tab, which replaces the session's cookie and the CSRF token.
// So whatever a page sends takes the token from the cookie at that moment.

const FIELD = "csrfmiddlewaretoken";

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

export const csrfHeader = () => ({ "X-CSRFToken": csrfToken() });

document.addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  if (formData.has(FIELD)) formData.set(FIELD, csrfToken());
});

document.addEventListener("htmx:configRequest", (event) => {
  const { headers, formData } = /** @type {CustomEvent} */ (event).detail;
  formData.delete(FIELD); // Django would prefer the form's own token to the header.
  Object.assign(headers, csrfHeader());
});
