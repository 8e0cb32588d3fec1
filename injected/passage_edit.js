// Changing one passage of a field, and leaving the rest as it is.

import { placeInEditor, unspaced } from "./editor_offsets.js";
import { targetOf } from "./element_keys.js";
import { Failure } from "./failure.js";
import { beginTyping, controlOf, insertText } from "./field_edit.js";
import { heldText, LONGEST_VALUE } from "./fields.js";
import { page } from "./safe_dom.js";

/** @import { SelectPassage, WritePassage } from "./orders.js" */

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

/** @param {SelectPassage} order */
export function selectPassage({ passage: { permitted, held, range } }) {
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
 * @param {WritePassage} order
 */
export function writePassage(order) {
  const { permitted, held, range, text } = order.passage;
  const [start, end] = range ?? [held.length, held.length];
  selectPassage(order);
  // Some kinds of input have no selection, and none has formatting to lose.
  if (controlOf(targetOf(permitted.key)) instanceof HTMLInputElement)
    insertText({ permitted, text: held.slice(0, start) + text + held.slice(end) });
  else if (text) page.execCommand("insertText", false, text);
  else if (start < end) page.execCommand("delete");
}
