// The window's words, from `strings.json`, and the spelling of numbers.

/** @typedef {typeof import("./strings.json")} Strings */

const strings = /** @type {{privisStrings: Strings}} */ (/** @type {unknown} */ (globalThis)).privisStrings;

/**
 * @param {keyof Strings} name
 * @param {Record<string, string | number>} values
 */
export function text(name, values = {}) {
  return (strings[name] ?? name).replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}

/** @param {number} millis */
export function duration(millis) {
  return millis < 1000 ? text("unit.ms", { n: millis }) : text("unit.s", { n: (millis / 1000).toFixed(1) });
}

/** @param {number} bytes */
export function size(bytes) {
  return bytes < 1e6
    ? text("unit.kB", { n: Math.ceil(bytes / 1e3) })
    : text("unit.MB", { n: (bytes / 1e6).toFixed(1) });
}

/**
 * The program's errors begin in lower case, to follow "privis:" on a terminal.
 * @param {string} message
 */
export function sentence(message) {
  return message.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase());
}
