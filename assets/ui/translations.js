// The window's words, from the catalogue in `assets/languages/`, and the spelling of numbers.

import { formatMessage } from "./format-message.js";

/** @import { MessageId, MessagePart } from "./messages.js" */

const { privisMessages } = /** @type {{privisMessages: Record<MessageId, MessagePart[]>}} */ (
  /** @type {unknown} */ (globalThis)
);
export const LANGUAGE = privisMessages["language-tag"].join("");
const plurals = new Intl.PluralRules(LANGUAGE);

/**
 * @param {MessageId} id
 * @param {Record<string, string | number>} values
 */
export function text(id, values = {}) {
  return formatMessage(privisMessages[id] ?? [id], values, plurals);
}

/** @param {string} id @returns {id is MessageId} */
export function isMessage(id) {
  return Object.hasOwn(privisMessages, id);
}

/** @param {number} millis */
export function duration(millis) {
  return millis < 1000 ? text("unit-ms", { n: millis }) : text("unit-s", { n: (millis / 1000).toFixed(1) });
}

/** @param {number} bytes */
export function size(bytes) {
  return bytes < 1e6
    ? text("unit-kB", { n: Math.ceil(bytes / 1e3) })
    : text("unit-MB", { n: (bytes / 1e6).toFixed(1) });
}

/**
 * The program's errors begin in lower case, to follow "privis:" on a terminal.
 * @param {string} message
 */
export function sentence(message) {
  return message.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase());
}
