// Fills plain fields in one turn of the event loop, for a routine. Typing them key by key takes several times as long.

import { targetOf } from "./element_keys.js";
import { beginTyping, controlOf, endTyping, insertText } from "./field_edit.js";
import { heldText } from "./fields.js";
import { aim } from "./hit_test.js";
import { lowerShield, raiseShield } from "./input_shield.js";

/** @import { PermittedElement, TypeAtOnce } from "./orders.js" */

/** @param {TypeAtOnce} order */
export async function typeAtOnce({ fields, maySubmit }) {
  for (const [done, [permitted, text]] of fields.entries()) {
    // Waiting lets the page's framework take in one value before the next.
    const hasGoneIn = await typeInto(permitted, text, maySubmit).catch(() => false);
    if (!hasGoneIn) return done;
  }
  return fields.length;
}

/**
 * Says no for a field that suggests or respells, which needs real keys.
 * @param {PermittedElement} permitted @param {string} text @param {boolean} maySubmit
 */
async function typeInto(permitted, text, maySubmit) {
  aim({ permitted, point: null, byKeyboard: true });
  raiseShield({ permitted, onto: null, releases: 0, hovers: false, maySubmit });
  try {
    if (beginTyping({ permitted }).suggests) return false;
    insertText({ permitted, text });
    const field = controlOf(targetOf(permitted.key));
    // For pages that listen to keys alone.
    for (const type of ["keydown", "keyup"])
      field.dispatchEvent(new KeyboardEvent(type, { key: "Unidentified", bubbles: true, composed: true }));
    if (heldText(field) !== text) return false;
    endTyping(permitted);
    return true;
  } finally {
    lowerShield();
  }
}
