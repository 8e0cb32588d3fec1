// Joins text nodes into lines as a reader sees them, with a box for each word.

import { channels } from "./colours.js";
import { documentLines } from "./document_parts.js";
import { findFirstLetter, textBox, textRows } from "./element_geometry.js";
import { centreOf, common, isEmpty, meets, NOWHERE, sameRow, union } from "./rects.js";
import { holds, is, page } from "./safe_dom.js";

/** @import { Box } from "./rects.js" */
/** @import { Scope } from "./ancestor_context.js" */

/**
 * @typedef {object} Piece one text node's share of a line
 * @property {Text} node
 * @property {number} start in the node
 * @property {number} end
 * @property {Scope} scope
 */

/**
 * @typedef {object} Line
 * @property {number} index
 * @property {string} text
 * @property {{start: number, end: number, box: Box, element: Element}[]} words those on screen
 * @property {Box} box
 * @property {Scope} scope where it begins
 * @property {Piece[]} pieces
 * @property {boolean} near
 * @property {boolean} faint drawn in the colour of its background
 * @property {boolean} continues
 */

const WORD = /[\p{L}\p{M}\p{N}]{1,16}|\P{White_Space}/gu;
const LONG_TEXT = 4000;
const SMALLEST_FONT = 3;
/** So many of the blocks around a text are asked about their first letter. */
const MOST_OPENED = 3;

/**
 * Text that is not drawn as it is written is left to vision.
 * @param {Scope} scope
 */
function drawnAsWritten({ element, style, opacity }) {
  if (style.visibility !== "visible" || opacity < 0.01 || Number.parseFloat(style.fontSize) < 1) return false;
  if (style.unicodeBidi.endsWith("override") || style.getPropertyValue("-webkit-text-security") !== "none")
    return false;
  return channels(style.webkitTextFillColor)[3] !== 0 || style.backgroundClip === "text" || documentLines.has(element);
}

/** @param {Scope} scope @param {Box} box */
function isFaint({ element, style, opacity, backdrop }, box) {
  const ink = channels(style.webkitTextFillColor);
  if (style.backgroundClip === "text" || element instanceof SVGElement || documentLines.has(element)) return false;
  if (opacity * (ink[3] ?? 1) < 0.1 || Number.parseFloat(style.fontSize) < SMALLEST_FONT) return true;
  if (!backdrop?.slice(0, 3).every((channel, at) => Math.abs(channel - (ink[at] ?? 0)) < 12)) return false;
  // White text on a white page may still lie on a photograph or a coloured box.
  const painted = (/** @type {Element} */ other) => {
    const { backgroundColor, backgroundImage } = getComputedStyle(other);
    return is(other, "img, video, canvas, svg") || backgroundImage !== "none" || channels(backgroundColor)[3];
  };
  return (
    style.textShadow === "none" &&
    !page.elementsFromPoint(...centreOf(box)).some((at) => !holds(at, element) && painted(at))
  );
}

/**
 * The part of a very long text node that lies in the area, cut at spaces.
 * @param {Text} node @param {Box} area @returns {[number, number]}
 */
function partIn(node, area) {
  if (node.length <= LONG_TEXT) return [0, node.length];
  const firstBelow = (/** @type {number} */ y) => {
    let [low, high] = [0, node.length];
    while (high - low > 64) {
      const middle = (low + high) >> 1;
      if (textBox(node, middle, middle + 64).top < y) low = middle;
      else high = middle;
    }
    return low;
  };
  const start = firstBelow(area.top);
  const end = Math.min(firstBelow(area.bottom) + 256, start + 10 * LONG_TEXT);
  const after = node.data.slice(end, end + 256).search(/\s/);
  return [start && start + node.data.slice(start, start + 256).search(/\s/) + 1, end + Math.max(after, 0)];
}

export class Lines {
  /** @type {Line[]} */
  all = [];
  /** @type {Line | undefined} */
  #open;
  /** The last box of the text before. */
  #end = NOWHERE;
  #atBlockEdge = false;
  #spaceDue = false;
  /** @type {Element[]} the blocks that have begun since the last text */
  #opened = [];
  /** @type {Box | undefined} */
  #firstLetter;
  #onNewLine;

  /** @param {(line: Line) => void} onNewLine */
  constructor(onNewLine) {
    this.#onNewLine = onNewLine;
  }

  endLine() {
    this.#open = undefined;
  }

  /** @param {Element} block */
  noteOpening(block) {
    this.#opened.push(block);
  }

  /** Ends the line, unless the next text stands right beside it, as flex items can. */
  blockEdge() {
    this.#atBlockEdge = true;
  }

  /** @param {Scope} scope @param {boolean} faint */
  #begin(scope, faint) {
    const continues = this.all.at(-1)?.scope.block === scope.block && !scope.owner;
    const index = this.all.length;
    /** @type {Line} */
    const line = { index, text: "", words: [], box: NOWHERE, scope, pieces: [], near: false, faint, continues };
    this.all.push(line);
    this.#onNewLine(line);
    return line;
  }

  /**
   * Decides from the gap between two texts whether they are one word, one line or two.
   * @param {Box} first @param {number} em
   */
  #bridge(first, em) {
    const beside = sameRow(this.#end, first);
    const gap = Math.max(first.left - this.#end.right, this.#end.left - first.right);
    if (this.#atBlockEdge ? !beside || gap > 0.6 * em || gap < -1.5 : beside && gap > 2 * em) this.endLine();
    else if (beside && gap > 0.15 * em) this.#spaceDue = true;
    this.#atBlockEdge = false;
  }

  /**
   * Text that the browser draws without a text node of its own.
   * @param {string} text @param {Box} box @param {Scope} scope
   */
  addWhole(text, box, scope) {
    const line = this.#begin(scope, false);
    const shown = common(box, scope.clip.seen);
    const words = isEmpty(shown) ? [] : [{ start: 0, end: text.length, box: shown, element: scope.element }];
    Object.assign(line, { text, box, words, near: true });
    scope.owner?.slices.push([line, 0, text.length]);
    this.endLine();
  }

  /** @param {Text} node @param {Scope} scope @returns {boolean} whether it was read */
  add(node, scope) {
    const keepsBreaks = () => /^(pre|break-spaces)/.test(scope.style.whiteSpace);
    if (!/\P{White_Space}/u.test(node.data)) {
      this.#spaceDue ||= node.length > 0;
      if (this.#open && node.data.includes("\n") && keepsBreaks()) this.endLine();
      return false;
    }
    const opened = this.#opened.splice(0).slice(-MOST_OPENED);
    this.#firstLetter = findFirstLetter(
      node,
      opened.filter((block) => holds(block, scope.element)),
    );
    const [start, end] = partIn(node, scope.clip.read);
    const boxes = textRows(node, start, end);
    const [first, last] = [boxes[0], boxes.at(-1)];
    if (!first || !last || !boxes.some((box) => meets(box, scope.clip.read)) || !drawnAsWritten(scope)) return false;
    const faint = isFaint(scope, first);
    if (this.#open?.faint !== faint) this.endLine();
    this.#bridge(first, Number.parseFloat(scope.style.fontSize));
    let from = start;
    const text = node.data.slice(start, end);
    for (const row of keepsBreaks() ? text.split("\n") : [text]) {
      if (from > start) this.endLine();
      this.#addRow({ node, start: from, end: from + row.length, scope }, row, faint);
      from += row.length + 1;
    }
    this.#end = last;
    return true;
  }

  /** @param {Piece} piece @param {string} row @param {boolean} faint */
  #addRow(piece, row, faint) {
    const { node, scope } = piece;
    const tokens = [...row.matchAll(WORD)];
    const box = textBox(node, piece.start, piece.end);
    if (!tokens.length) return;
    this.#open ??= this.#begin(scope, faint);
    const line = this.#open;
    const onScreen = meets(box, scope.clip.seen);
    let [after, begins] = [0, -1];
    for (const { 0: word, index } of tokens) {
      if (line.text && (this.#spaceDue || index > after)) line.text += " ";
      this.#spaceDue = false;
      const start = line.text.length;
      if (begins < 0) begins = start;
      line.text += word;
      after = index + word.length;
      const rows = onScreen ? textRows(node, piece.start + index, piece.start + after) : [];
      if (this.#firstLetter) rows.unshift(this.#firstLetter);
      this.#firstLetter = undefined;
      for (const drawn of rows) {
        const shown = common(drawn, scope.clip.seen);
        if (!isEmpty(shown)) line.words.push({ start, end: line.text.length, box: shown, element: scope.element });
      }
    }
    this.#spaceDue = after < row.length;
    line.box = union(line.box, common(box, scope.clip.read));
    line.near ||= meets(box, scope.clip.near);
    line.pieces.push(piece);
    const slices = faint ? undefined : scope.owner?.slices;
    const previous = slices?.at(-1);
    if (previous?.[0] === line) previous[2] = line.text.length;
    else slices?.push([line, begins, line.text.length]);
  }
}
