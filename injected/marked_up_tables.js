// Reads a `table` or an ARIA grid whole.

import { layOut } from "./cell_grid.js";
import { cellText, headingText, isDrawn } from "./cell_text.js";
import { attribute, closest, is, parentOf, plain, within } from "./safe_dom.js";
import { CELL, HEADER, ROW, TABLE } from "./text_headers.js";

/** @import { TableContent } from "./tables.js" */

const MOST_HEADING_ROWS = 4;
const LONGEST_GUESSED_HEADING = 40;

/** @param {Element} element @param {string} selector */
const around = (element, selector) => closest(parentOf(element), (node) => is(node, selector));

/** @param {Element} element */
function spanning(element) {
  if (element instanceof HTMLTableCellElement) return { element, across: element.colSpan, down: element.rowSpan };
  const span = (/** @type {string} */ name) => Math.max(1, Math.floor(Number(attribute(element, name))) || 1);
  return { element, across: span("aria-colspan"), down: span("aria-rowspan") };
}

/** @param {Element} row */
function cellsOf(row) {
  const cells =
    row instanceof HTMLTableRowElement ? [...row.cells] : within(row, CELL).filter((cell) => around(cell, ROW) === row);
  return cells.filter(isDrawn).map(spanning);
}

/**
 * A figure that spans rows counts once, or a sum would count it again. A date or a word belongs to each of them.
 * @param {string} text
 */
function repeatsDownwards(text) {
  const isDate = /^\p{N}{1,4}([-/. ])\p{N}{1,2}\1\p{N}{2,4}$/u.test(text);
  return (
    isDate ||
    !/^[^\p{L}\p{N}]*(rs|inr|usd)?[\p{N}\p{Sc}\s,.'()+-]*\p{N}[^\p{L}\p{N}]*\p{L}{0,6}[^\p{L}\p{N}]*$/iu.test(text)
  );
}

/**
 * @param {Element} table
 * @param {number} mostRows
 * @returns {TableContent | undefined} nothing for a table that only lays out the page
 */
export function readMarkedUpTable(table, mostRows) {
  const all =
    table instanceof HTMLTableElement
      ? [...table.rows]
      : within(table, ROW).filter((row) => around(row, TABLE) === table);
  const rows = all
    .slice(0, mostRows)
    .map((row) => ({ row, cells: cellsOf(row) }))
    .filter(({ cells }) => cells.length);
  const grid = layOut(rows.map(({ cells }) => cells));
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  // One cell across the whole table is a title, or the heading of a group of rows.
  const kept = rows
    .map((row, at) => ({ ...row, places: grid[at] ?? [] }))
    .filter(({ cells }) => cells.length > 1 || (cells[0]?.across ?? 0) < width);
  /** The first may leave a corner empty. @param {(typeof kept)[number]} row @param {number} at */
  const isHeading = ({ row, cells }, at) => {
    const heads = cells.filter(({ element }) => is(element, HEADER) && !is(element, "[scope^=row], [role=rowheader]"));
    const filled = at ? cells : cells.filter((cell) => heads.includes(cell) || cellText(cell.element));
    return (
      is(row, "thead > *") ||
      (heads.length === filled.length && 2 * heads.length > cells.length - 1 && heads.length > 0)
    );
  };
  let headingRows = kept.slice(0, MOST_HEADING_ROWS).findIndex((row, at) => !isHeading(row, at));
  if (headingRows < 0) headingRows = kept.length > MOST_HEADING_ROWS ? 1 : kept.length;
  const headingsMarkedUp = Boolean(kept[0] && isHeading(kept[0], 0));
  const isWords = (/** @type {string} */ text) => text.length <= LONGEST_GUESSED_HEADING && !/\p{N}/u.test(text);
  if (!headingsMarkedUp) {
    const [first, second] = kept
      .slice(0, 2)
      .map(({ cells }) => cells.every(({ element }) => isWords(cellText(element))));
    headingRows = first && (!second || width > 2) ? 1 : 0;
  }
  const body = kept.slice(headingRows);
  const isLayout = !headingsMarkedUp && (body.length < 3 || plain(table).querySelector(TABLE));
  // A table that a filter has emptied is still listed, or its old rows would answer for it.
  if (width < 2 || isLayout || (!body.length && plain(table).querySelector(TABLE))) return undefined;

  const columns = [...Array(width).keys()];
  const headings = columns.map((column) => {
    const cells = new Set(kept.slice(0, headingRows).flatMap(({ places }) => places[column]?.cell.element ?? []));
    return [...cells].map(headingText).filter(Boolean);
  });
  const texts = body.map(({ places }) =>
    columns.map((column) => {
      const place = places[column];
      const text = place?.isLeft ? cellText(place.cell.element) : "";
      return place?.isTop || repeatsDownwards(text) ? text : "";
    }),
  );
  const claimed = Number(attribute(table, "aria-rowcount"));
  return {
    headings,
    headingsMarkedUp,
    rows: texts,
    footerRows: body.length - 1 - body.findLastIndex(({ row }) => !is(row, "tfoot > *")),
    spanningRows: rows.length - kept.length,
    // A grid may leave its headings out of its count.
    claimedRows: body.length + Math.max(0, claimed - all.length),
    isPartial: all.length > mostRows || claimed < 0 || claimed > all.length,
  };
}
