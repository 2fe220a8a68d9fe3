// Between a form's fields and the API's JSON: men.white=3&jumped[]=queen is
// {men: {white: 3}, jumped: ["queen"]}, as the server's `form_data` reads it.

/** Whatever is typed in these stays text. */
const TYPED = ["reason", "remarks", "umpire"];
const WORDS = new Map([["true", true], ["false", false], ["none", null]]);

/** @param {string} name @param {string} text */
function typed(name, text) {
  if (TYPED.includes(name)) return text;
  return WORDS.has(text) ? WORDS.get(text) : /^-?\d+$/.test(text) ? Number(text) : text;
}

/** A blank field is left out. @param {string} fields @returns {any} */
export function fromFields(fields) {
  /** @type {Record<string, any>} */
  const data = {};
  for (const [name, text] of new URLSearchParams(fields)) {
    if (!text.trim()) continue;
    const parents = name.replace("[]", "").split(".");
    const leaf = parents.pop() ?? "";
    const group = parents.reduce((outer, parent) => (outer[parent] ??= {}), data);
    const value = typed(leaf, text.trim());
    group[leaf] = name.endsWith("[]") ? [...(group[leaf] ?? []), value] : value;
  }
  return data;
}

/** @param {object} data */
export function toFields(data) {
  /** @type {(value: unknown, name: string) => string[][]} */
  const pairs = (value, name) => {
    if (Array.isArray(value)) return value.map((item) => [`${name}[]`, `${item}`]);
    if (!(value instanceof Object)) return [[name, `${value ?? ""}`]];
    return Object.entries(value).flatMap(([key, inner]) => pairs(inner, name ? `${name}.${key}` : key));
  };
  return `${new URLSearchParams(pairs(data, ""))}`;
}

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) => `${new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, `${value}`]))}`;

/** Set those of a form's controls that the fields name, and unfold any that this changes.
 * @param {HTMLFormElement} form @param {string} fields */
export function setFields(form, fields) {
  const given = new URLSearchParams(fields);
  for (const name of new Set(given.keys())) {
    const values = given.getAll(name);
    for (const control of /** @type {HTMLInputElement[]} */ ([...form.elements])) {
      if (control.name !== name) continue;
      const was = `${control.checked} ${control.value}`;
      if (["radio", "checkbox"].includes(control.type)) {
        control.checked = values.includes(control.value);
        if (control.checked) values.splice(values.indexOf(control.value), 1);
      } else control.value = values.shift() ?? "";
      if (was !== `${control.checked} ${control.value}`) control.closest("details")?.setAttribute("open", "");
    }
  }
}
