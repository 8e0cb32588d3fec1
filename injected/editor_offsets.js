// From an offset in a rich editor's value to a place in its text nodes.

import { Failure } from "./failure.js";

/** @param {string} text */
export function unspaced(text) {
  return text.replace(/\s+/g, "");
}

/**
 * An editor's value has other spaces than its text nodes, so a place is found by the letters before it.
 * @param {Text[]} texts @param {string} held @param {number} at @param {boolean} opens
 * @returns {[Text, number]}
 */
export function placeInEditor(texts, held, at, opens) {
  const before = held.slice(0, at);
  const spaces = before.length - before.trimEnd().length;
  const beforeLetter = /\S/.test(held.charAt(at)) && (opens || spaces > 0 || at === 0);
  let letters = unspaced(before).length + (beforeLetter ? 1 : 0);
  for (const node of texts) {
    for (const { index } of node.data.matchAll(/\S/g)) {
      if (--letters > 0) continue;
      if (beforeLetter) return [node, index];
      const rest = node.data.slice(index + 1);
      return [node, index + 1 + Math.min(spaces, rest.length - rest.trimStart().length)];
    }
  }
  throw new Failure("changed");
}
