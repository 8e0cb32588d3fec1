// What the browser itself has said against a field's value. It says so in a bubble that is no part of the page.

import { is } from "./safe_dom.js";
import { tidy } from "./tidy_text.js";

/** @type {WeakSet<EventTarget>} */
const refused = new WeakSet();

export function watchValidation() {
  addEventListener("invalid", ({ target }) => target && refused.add(target), true);
}

/** A field that nobody has touched or tried to send is not yet wrong. @param {Element} field */
export function validationMessage(field) {
  if (!is(field, "input:invalid, select:invalid, textarea:invalid")) return "";
  const isTold = refused.has(field) || is(field, ":user-invalid");
  return isTold ? tidy(/** @type {HTMLInputElement} */ (field).validationMessage) : "";
}
