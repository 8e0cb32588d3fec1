// Where things are drawn. The engine's own answers need correcting under `zoom`, after a `::first-letter`, and in image maps.

import { NOWHERE, widthOf } from "./rects.js";
import { page, parentOf, plain } from "./safe_dom.js";

/** @import { Box } from "./rects.js" */

const FIRST_LETTER = /^\s*\p{P}*\S\p{M}*\p{P}*/u;
const FIRST_LETTER_STYLES = ["font-size", "font-weight", "font-family", "color", "float", "text-transform"];

const measuringRange = new Range();
/** @type {Map<Element, number>} */
const zooms = new Map();
/**
 * How many characters a `::first-letter` has taken from a text. The engine counts a range's offsets from the rest.
 * @type {WeakMap<Text, number>}
 */
const firstLetters = new WeakMap();

/**
 * The zoom that the engine has left out of an element's boxes. Kept for one order.
 * @param {Element | null} element @returns {number}
 */
function zoomOf(element) {
  if (!element) return 1;
  if (!zooms.size) queueMicrotask(() => zooms.clear());
  let zoom = zooms.get(element);
  if (zoom === undefined) {
    const [own, inherited] = [Number(getComputedStyle(element).zoom) || 1, zoomOf(parentOf(element))];
    zoom = own === 1 || leavesZoomOut(element, own) ? own * inherited : inherited;
    zooms.set(element, zoom);
  }
  return zoom;
}

/**
 * The standard has the zoom in an element's box but not in its `offsetWidth`. Older engines have it in neither.
 * @param {Element} element @param {number} zoom
 */
function leavesZoomOut(element, zoom) {
  const { offsetWidth = 0 } = /** @type {Partial<HTMLElement>} */ (plain(element));
  const width = widthOf(plain(element).getBoundingClientRect());
  return Math.abs(width - offsetWidth) <= Math.abs(width - offsetWidth * zoom);
}

/** @param {Box} box @param {Element | null} element @returns {Box} */
function asDrawn(box, element) {
  const zoom = zoomOf(element);
  if (zoom === 1) return box;
  const x = (/** @type {number} */ side) => (side + scrollX) * zoom - scrollX;
  const y = (/** @type {number} */ side) => (side + scrollY) * zoom - scrollY;
  return { left: x(box.left), top: y(box.top), right: x(box.right), bottom: y(box.bottom) };
}

/** @param {HTMLAreaElement} area @returns {Box} */
function areaBox(area) {
  const image = [...page.images].find(({ useMap }) => useMap === `#${area.closest("map")?.name}`);
  if (!image) return NOWHERE;
  const whole = boxOf(image);
  if (area.shape === "default") return whole;
  const numbers = (area.coords.match(/-?[\d.]+/g) ?? []).map(Number);
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = area.shape.startsWith("circ") ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const xs = corners.filter((_, at) => at % 2 === 0).map((across) => whole.left + across);
  const ys = corners.filter((_, at) => at % 2 === 1).map((down) => whole.top + down);
  return ys.length
    ? { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) }
    : NOWHERE;
}

/** @param {Element} element @returns {Box} */
export function boxOf(element) {
  if (element instanceof HTMLAreaElement) return areaBox(element);
  return asDrawn(plain(element).getBoundingClientRect(), element);
}

/**
 * One for each row that the element lies in.
 * @param {Element} element @returns {Box[]}
 */
export function rowsOf(element) {
  if (element instanceof HTMLAreaElement || element instanceof HTMLOptionElement) return [boxOf(element)];
  return Array.from(plain(element).getClientRects(), (box) => asDrawn(box, element));
}

/** @param {Element} element @returns {Box} */
export function contentBox(element) {
  measuringRange.selectNodeContents(element);
  return asDrawn(measuringRange.getBoundingClientRect(), element);
}

/** @param {Text} text @param {number} start @param {number} end */
function rangeOver(text, start, end) {
  const taken = firstLetters.get(text) ?? 0;
  measuringRange.setStart(text, Math.max(Math.min(start, text.length) - taken, 0));
  measuringRange.setEnd(text, Math.max(Math.min(end, text.length) - taken, 0));
  return measuringRange;
}

/** @param {Text} text @returns {Box} */
export function textBox(text, start = 0, end = text.length) {
  return asDrawn(rangeOver(text, start, end).getBoundingClientRect(), parentOf(text));
}

/** @param {Text} text @param {number} start @param {number} end @returns {Box[]} */
export function textRows(text, start, end) {
  const parent = parentOf(text);
  // A range's rows are out of place where SVG turns each glyph.
  if (parent instanceof SVGElement && parent.closest("textPath, [rotate]")) return [boxOf(parent)];
  const boxes = rangeOver(text, start, end).getClientRects();
  // Every word comes through here. An iterator, and a box that is read from the engine again and again, cost far more.
  const rows = [];
  for (let at = 0, count = boxes.length; at < count; at++) {
    const { left, top, right, bottom } = /** @type {DOMRect} */ (boxes.item(at));
    rows.push(asDrawn({ left, top, right, bottom }, parent));
  }
  return rows;
}

/**
 * Notes whether one of the blocks that a text opens draws its first letter apart, and guesses generously where.
 * @param {Text} text @param {Element[]} blocks @returns {Box | undefined}
 */
export function findFirstLetter(text, blocks) {
  firstLetters.delete(text);
  for (const block of SKIPS_FIRST_LETTER ? blocks : []) {
    const [usual, letter] = [getComputedStyle(block), getComputedStyle(block, "::first-letter")];
    const differs = (/** @type {string} */ name) =>
      letter.getPropertyValue(name) !== (name === "float" ? "none" : usual.getPropertyValue(name));
    if (!FIRST_LETTER_STYLES.some(differs)) continue;
    firstLetters.set(text, FIRST_LETTER.exec(text.data)?.[0].length ?? 0);
    const [rest = boxOf(block)] = textRows(text, 0, text.length);
    const reach = 1.3 * Number.parseFloat(letter.fontSize) * zoomOf(block);
    const [top, bottom] = letter.float === "none" ? [rest.bottom - reach, rest.bottom] : [rest.top, rest.top + reach];
    return { left: rest.left - reach, top, right: rest.left, bottom };
  }
  return undefined;
}

/**
 * The box without its borders. A transformed element keeps them, since their drawn width is unknown.
 * @param {Element} element @param {Box} box @returns {Box}
 */
export function insideBorders(element, box) {
  const { clientLeft, clientTop, clientWidth, clientHeight, offsetWidth } = /** @type {HTMLElement} */ (plain(element));
  if (!clientWidth || !(Math.abs(offsetWidth - widthOf(box)) <= 1)) return box;
  const [left, top] = [box.left + clientLeft, box.top + clientTop];
  return { left, top, right: box.right - clientLeft, bottom: Math.max(top + clientHeight, box.bottom - clientTop) };
}
