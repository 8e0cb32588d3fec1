// Finds every table of a frame, on screen or not, and the control that brings a table's next rows.

import { headingText, isDrawn } from "./cell_text.js";
import { activity } from "./change_watcher.js";
import { documentTableAt } from "./document_parts.js";
import { examine } from "./element_info.js";
import { register } from "./element_keys.js";
import { Failure } from "./failure.js";
import { readMarkedUpTable } from "./marked_up_tables.js";
import { FEWEST_ITEMS, readRepeatedItems } from "./repeated_items.js";
import { isDisabled } from "./roles.js";
import { childrenOf, closest, is, page, parentOf, plain } from "./safe_dom.js";
import { TABLE } from "./text_headers.js";

/** @import { FrameTables, ListControls, NamedControl, PointedTable, RawTable, ReadTables } from "./orders.js" */
/** @typedef {Omit<RawTable, "key" | "title">} TableContent */

const MOST_TABLES = 12;
const MOST_ROWS = 50_000;
/** In all of a frame's tables, so that they fit into one message. */
const MOST_LETTERS = 4_000_000;
const ROWS_TO_TELL_A_TABLE = 20;
const MOST_ELEMENTS = 60_000;
const NO_TABLES = "nav, [role=navigation], [role=menu], select, svg, script, style, p, [contenteditable]";
const CONTROL = "a, button, input, [role=button], [role=link], [onclick]";
const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";

/** @type {WeakMap<Element, number>} */
const keys = new WeakMap();
let lastKey = 0;

/**
 * In reading order. `visit` says whether to go into an element.
 * @param {(element: Element) => boolean} visit
 */
function walk(visit) {
  const waiting = page.body ? [/** @type {Element} */ (page.body)] : [];
  for (let count = 0, element = waiting.pop(); element && count < MOST_ELEMENTS; count += 1, element = waiting.pop()) {
    if (!visit(element)) continue;
    for (const child of Array.from(childrenOf(element)).reverse()) if (child instanceof Element) waiting.push(child);
  }
}

/** @param {Element} element @param {number} mostRows @returns {TableContent | undefined} nothing for what is no table */
function contentOf(element, mostRows) {
  const isList = plain(element).childElementCount >= FEWEST_ITEMS && !is(element, "body, tbody, tr");
  const read = is(element, TABLE) ? readMarkedUpTable : isList && readRepeatedItems;
  return read && isDrawn(element) ? read(element, mostRows) : undefined;
}

/** @type {Element | number | undefined} an element, or the key of a document's table */
let pointed;

/** @param {Event} event */
export function notePointedTable(event) {
  const target = event.composedPath().find((node) => node instanceof Element) ?? null;
  const around = () => closest(target, (node) => contentOf(node, ROWS_TO_TELL_A_TABLE));
  pointed = (target && documentTableAt(target, /** @type {MouseEvent} */ (event).clientY)) ?? around() ?? undefined;
  return pointed !== undefined;
}

/** @returns {PointedTable} */
export function readPointedTable() {
  if (typeof pointed === "number") return { ofDocument: pointed };
  const content = pointed && contentOf(pointed, MOST_ROWS);
  if (!content) throw new Failure("gone");
  const caption = pointed instanceof HTMLTableElement && pointed.caption;
  return { ofPage: { ...content, key: 0, title: caption ? headingText(caption) : page.title } };
}

/**
 * @param {ReadTables} order
 * @returns {FrameTables | null} nothing where the document has not changed
 */
export function readTables({ since }) {
  const { changes } = activity();
  if (changes === since) return null;
  /** @type {RawTable[]} */
  const tables = [];
  /** @type {Element | undefined} */
  let heading;
  walk((element) => {
    if (is(element, NO_TABLES)) return false;
    if (is(element, HEADING)) heading = element;
    const content = contentOf(element, MOST_ROWS);
    if (!content) return true;
    if (!keys.has(element)) keys.set(element, ++lastKey);
    const title = (element instanceof HTMLTableElement && element.caption) || heading;
    tables.push({ ...content, key: keys.get(element) ?? 0, title: title ? headingText(title) : "" });
    return false;
  });
  const largest = tables.toSorted((a, b) => b.rows.length - a.rows.length).slice(0, MOST_TABLES);
  let letters = 0;
  for (const table of largest.toReversed()) {
    const cut = table.rows.findIndex((row) => {
      letters += row.reduce((sum, cell) => sum + cell.length + 3, 0);
      return letters > MOST_LETTERS;
    });
    if (cut >= 0) Object.assign(table, { rows: table.rows.slice(0, cut), footerRows: 0, isPartial: true });
  }
  return { changes, origin: window.origin, tables: tables.filter((table) => largest.includes(table)) };
}

/**
 * The controls with this name, but for any count in it, that stand outside a table's rows.
 * @param {ListControls} order
 */
export function listControls({ name }) {
  const wordsOf = (/** @type {string | null | undefined} */ text) => (text ?? "").replace(/[\p{N}\s]+/gu, "");
  /** @type {NamedControl[]} */
  const controls = [];
  walk((element) => {
    const isLeaf = !plain(element).childElementCount && wordsOf(plain(element).textContent) === wordsOf(name);
    if ((isLeaf || is(element, CONTROL)) && isDrawn(element)) {
      const key = register(element);
      if (wordsOf(examine({ key, point: null }).names[0]) === wordsOf(name)) {
        const looksOff = [element, parentOf(element)].some((part) => part && is(part, ".disabled"));
        controls.push({ key, enabled: !isDisabled(element) && !looksOff });
        return false;
      }
    }
    // A pager may have a table's first or last row to itself.
    return !is(element, "tbody > tr:not(:first-child, :last-child)") || plain(element).querySelector(TABLE) !== null;
  });
  return { origin: window.origin, controls };
}
