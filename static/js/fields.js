// What a reader has typed, ticked and unfolded, to be put back when the same thing is drawn again.
import { all } from "./dom.js";

/** @typedef {Record<string, string | boolean>} Fields */

/** Each field's key, and the property that the reader changes. @param {Element} part */
function fieldsIn(part) {
  /** @type {HTMLInputElement[]} */
  const fields = all("input:not([type=hidden], [type=file]), textarea, select, details", part);
  return fields.map((field, n) => {
    if (/checkbox|radio/.test(field.type)) {
      return { field, key: `${field.name}=${field.value}`, state: "checked", sent: field.defaultChecked };
    }
    const state = field.matches("details") ? "open" : "value";
    return { field, key: field.name || field.id || n, state, sent: field.defaultValue };
  });
}

/** @param {Element} part @returns {Fields} */
export function readFields(part) {
  const changed = fieldsIn(part).filter(({ field, state, sent }) => Reflect.get(field, state) !== sent);
  return Object.fromEntries(changed.map(({ field, key, state }) => [key, Reflect.get(field, state)]));
}

/** @param {Element} part @param {Fields} changed */
export function writeFields(part, changed = {}) {
  for (const { field, key, state } of fieldsIn(part)) {
    if (key in changed && changed[key] !== Reflect.get(field, state)) Reflect.set(field, state, changed[key]);
  }
}
