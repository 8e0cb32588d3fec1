// Labels that markup binds to a piece of text: row and column headers, terms, and attributes.

import { spokenText } from "./accessible_names.js";
import { boxOf } from "./element_geometry.js";
import { centreOf } from "./rects.js";
import { attribute, closest, is, parentOf, plain, shownText, within } from "./safe_dom.js";
import { tidy } from "./tidy_text.js";

export const CELL = "td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]";
export const HEADER = "th, [role=rowheader], [role=columnheader]";
export const ROW = "tr, [role=row]";
export const TABLE = "table, [role=table], [role=grid], [role=treegrid]";
const LABELLING_ATTRIBUTES = ["data-label", "data-title", "data-th", "aria-label", "itemprop", "title"];
const LONGEST_LABEL = 60;

/** @param {Element} row */
function cellsOf(row) {
  return [...plain(row).children].filter((child) => is(child, CELL));
}

/**
 * A row of headers, or of what badly marked-up tables use for them: three or more short cells of words.
 * @param {Element} row
 */
function headsColumns(row) {
  const texts = cellsOf(row).map((cell) => ({ cell, text: tidy(cell.textContent) }));
  const filled = texts.filter(({ text }) => text);
  if (is(row, "thead > *") || (filled.length && filled.every(({ cell }) => is(cell, HEADER)))) return true;
  const heading = (/** @type {{cell: Element, text: string}} */ { cell, text }) =>
    !is(cell, HEADER) && text.length < 30 && !/[\p{N}@:]/u.test(text);
  return filled.length > 2 && filled.every(heading);
}

/**
 * The title of a sorting arrow is no part of a column's name.
 * @param {Element} cell
 */
function headText(cell) {
  const hasIcon = plain(cell).querySelector(":is([title], [aria-label]):empty");
  return (hasIcon && shownText(cell)) || spokenText(cell);
}

/** Remembers each table's headers for the length of one reading. */
export class Headers {
  /** @type {Map<Element, {rows: Element[], stated: boolean, heads: {left: number, right: number, text: string}[]}>} */
  #tables = new Map();

  /** @param {Element} table */
  #of(table) {
    let known = this.#tables.get(table);
    if (!known) {
      const all = table instanceof HTMLTableElement ? table.rows : within(table, ROW);
      const top = [all[0], all[1]].flatMap((row) => row ?? []);
      // A second row heads columns only under a first that does, or under a lone title cell.
      const rows = top.filter(
        (row, at) => headsColumns(row) && (!at || cellsOf(row).every((cell) => is(cell, HEADER))),
      );
      const heads = rows
        .map(cellsOf)
        .filter((cells) => cells.length > 1 || rows.length === 1)
        .flat()
        .map((cell) => ({ left: boxOf(cell).left, right: boxOf(cell).right, text: headText(cell) }));
      const titled = heads.length === 1 && top[1] && cellsOf(top[1]).length > 1;
      const stated = !titled && rows.some((row) => is(row, "thead > *") || is(cellsOf(row).at(-1) ?? row, HEADER));
      known = { rows, stated, heads: titled ? [] : heads };
      this.#tables.set(table, known);
    }
    return known;
  }

  /**
   * Where a cell stands in a table whose markup states its column heads.
   * @param {Element} cell @returns {"head" | "cell" | undefined}
   */
  placeUnderHeads(cell) {
    const row = closest(cell, (node) => is(node, ROW));
    const table = closest(row, (node) => is(node, TABLE));
    if (!row || !table || !this.#of(table).stated) return undefined;
    return this.#of(table).rows.includes(row) ? "head" : "cell";
  }

  /** @param {Element} cell */
  #cellLabels(cell) {
    const row = closest(cell, (node) => is(node, ROW));
    const table = closest(row, (node) => is(node, TABLE));
    if (!row || !table || this.#of(table).rows.includes(row)) return [];
    const [x] = centreOf(boxOf(cell));
    const above = this.#of(table).heads.filter(({ left, right }) => left <= x && x < right);
    const cells = cellsOf(row);
    const beside = is(cell, HEADER) ? undefined : cells.slice(0, cells.indexOf(cell)).findLast((at) => is(at, HEADER));
    return [...(beside ? [spokenText(beside)] : []), ...above.map(({ text }) => text).reverse()];
  }

  /**
   * @param {Element} element the parent of the text
   * @param {Element | undefined} holder the cell or `dd` around it
   */
  labels(element, holder) {
    const stated = [element, holder ?? parentOf(element) ?? element].flatMap((node) =>
      is(node, "a, button") ? [] : LABELLING_ATTRIBUTES.map((name) => tidy(attribute(node, name))),
    );
    const bound = !holder ? [] : is(holder, "dd") ? termOf(holder) : this.#cellLabels(holder);
    return [...new Set([...bound, ...stated])].filter((label) => label && label.length <= LONGEST_LABEL);
  }
}

/** @param {Element} description */
function termOf(description) {
  let term = description.previousElementSibling;
  while (term && !is(term, "dt")) term = plain(term).previousElementSibling;
  return term ? [spokenText(term)] : [];
}

/**
 * Row and column, from 1.
 * @param {Element | undefined} cell
 * @returns {[number, number] | undefined}
 */
export function placeOf(cell) {
  const row = cell && is(cell, CELL) ? closest(cell, (node) => is(node, ROW)) : null;
  if (!cell || !row) return undefined;
  const among = () => [...plain(parentOf(row) ?? row).children].indexOf(row);
  const stated = Number.parseInt(attribute(row, "aria-rowindex"), 10);
  const number =
    stated > 0 && stated < 2 ** 31 ? stated : (row instanceof HTMLTableRowElement ? row.rowIndex : among()) + 1;
  return [number, cellsOf(row).indexOf(cell) + 1];
}
