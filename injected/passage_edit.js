// Changing one passage of a field, and leaving the rest as it is.

import { Failure, targetOf } from "./element_keys.js";
import { beginTyping, controlOf, insertText } from "./field_edit.js";
import { heldText, LONGEST_VALUE } from "./fields.js";
import { page } from "./safe_dom.js";

/**
 * @typedef {object} Passage
 * @property {import("./hit_test.js").PermittedElement} permitted
 * @property {string} held the field's value when the guard looked
 * @property {[number, number] | null} range in `held`; `null` for the field's very end
 * @property {string} text
 */

/** @param {string} text */
function unspaced(text) {
  return text.replace(/\s+/g, "");
}

/** @param {Element} editor */
function drawnTexts(editor) {
  const walker = page.createTreeWalker(editor, NodeFilter.SHOW_TEXT);
  const range = new Range();
  const texts = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    range.selectNodeContents(node);
    const shown = node.parentElement && getComputedStyle(node.parentElement).visibility === "visible";
    if (shown && range.getClientRects().length) texts.push(/** @type {Text} */ (node));
  }
  return texts;
}

/**
 * An editor's value has other spaces than its text nodes, so a place is found by the letters before it.
 * @param {Text[]} texts @param {string} held @param {number} at @param {boolean} opens
 * @returns {[Text, number]}
 */
function placeInEditor(texts, held, at, opens) {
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

/** @param {Passage} order */
export function selectPassage({ permitted, held, range }) {
  const readiness = beginTyping({ permitted });
  const field = controlOf(targetOf(permitted.key));
  const now = heldText(field);
  if (now !== held) throw new Failure(now.length > LONGEST_VALUE ? "tooLarge" : "changed");
  const [start, end] = range ?? [held.length, held.length];
  if (field instanceof HTMLTextAreaElement) field.setSelectionRange(start, end);
  else if (field instanceof HTMLInputElement) return readiness;
  else if (range) {
    const texts = drawnTexts(field);
    if (unspaced(texts.map(({ data }) => data).join("")).length !== unspaced(held).length) throw new Failure("broken");
    const to = placeInEditor(texts, held, end, false);
    getSelection()?.setBaseAndExtent(...(start === end ? to : placeInEditor(texts, held, start, true)), ...to);
  } else getSelection()?.collapseToEnd();
  return readiness;
}

/**
 * Checks the focus and writes in one turn of the event loop, as `insertText` does.
 * @param {Passage} order
 */
export function writePassage(order) {
  const { permitted, held, range, text } = order;
  const [start, end] = range ?? [held.length, held.length];
  selectPassage(order);
  // Some kinds of input have no selection, and none has formatting to lose.
  if (controlOf(targetOf(permitted.key)) instanceof HTMLInputElement)
    insertText({ permitted, text: held.slice(0, start) + text + held.slice(end) });
  else if (text) page.execCommand("insertText", false, text);
  else if (start < end) page.execCommand("delete");
}
