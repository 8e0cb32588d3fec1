// Reads a list of like items, such as rows of `div`s or cards, as a table.

import { MOST_COLUMNS } from "./cell_grid.js";
import { cellText, headingText, isDrawn } from "./cell_text.js";
import { boxOf } from "./element_geometry.js";
import { common, grown, widthOf } from "./rects.js";
import { attribute, is, plain, tagOf, within } from "./safe_dom.js";

/** @import { TableContent } from "./tables.js" */

export const FEWEST_ITEMS = 4;
const MOST_PARTS = 24;
const LONGEST_PART = 300;
const NO_DATA = "script, style, template, svg, button, select, textarea, [contenteditable]";

/** @param {Element} element */
function kindOf(element) {
  return `${tagOf(element)}.${attribute(element, "class").trim().split(/\s/)[0]}`;
}

/**
 * The elements that hold an item's texts, by their path in it. Nothing where the item is too large to be a row.
 * @param {Element} item
 */
function partsOf(item) {
  /** @type {Map<string, Element>} */
  const parts = new Map();
  /** @param {Element} parent @param {string} path */
  const add = (parent, path) => {
    const kinds = new Map();
    for (const child of plain(parent).children) {
      if (parts.size > MOST_PARTS) return;
      const kind = kindOf(child);
      kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
      if (is(child, NO_DATA)) continue;
      const own = `${path}/${kind}${kinds.get(kind)}`;
      const hasText = [...plain(child).childNodes].some((node) => node instanceof Text && node.data.trim());
      if (hasText && isDrawn(child)) parts.set(own, child);
      else if (!hasText) add(child, own);
    }
  };
  const isProse = [...plain(item).childNodes].some((node) => node instanceof Text && /\p{L}/u.test(node.data));
  if (!isProse) add(item, "");
  return parts.size >= 2 && parts.size <= MOST_PARTS ? parts : undefined;
}

/**
 * Headings that are buttons, or that leave a column out, are told by where they stand.
 * @param {(Element | undefined)[]} cells one of each column @param {(Element | null | undefined)[]} rows that may head them
 */
function headsAbove(cells, rows) {
  const isWorded = (/** @type {Element} */ node) =>
    [...plain(node).childNodes].some((text) => text instanceof Text && text.data.trim());
  for (const row of rows) {
    if (!row || /\p{N}/u.test(cellText(row))) continue;
    const words = within(row, "*")
      .slice(0, 4 * MOST_PARTS)
      .filter((node) => isWorded(node) && isDrawn(node));
    const heads = cells.map((cell) => {
      const overlap = (/** @type {Element} */ word) =>
        cell ? widthOf(common(boxOf(word), grown(boxOf(cell), 0, Infinity))) : 0;
      return words.filter((word) => overlap(word) > 0).sort((a, b) => overlap(b) - overlap(a))[0];
    });
    const found = heads.filter(Boolean);
    if (2 * found.length > cells.length && new Set(found).size === found.length) return heads;
  }
  return [];
}

/**
 * @param {Element} list
 * @param {number} mostRows
 * @returns {TableContent | undefined}
 */
export function readRepeatedItems(list, mostRows) {
  const children = [...plain(list).children];
  const kinds = Map.groupBy(children, (child) => tagOf(child));
  const alike = [...kinds.values()].reduce((most, group) => (group.length > most.length ? group : most), []);
  // A few are tried first, since most lists are no tables.
  if (alike.length < FEWEST_ITEMS || alike.slice(0, 6).filter(partsOf).length < FEWEST_ITEMS - 1) return undefined;
  const drawn = alike.slice(0, mostRows).filter((item) => cellText(item));
  const items = drawn.flatMap((item) => partsOf(item) ?? []);
  const hasFigure = (/** @type {Map<string, Element>} */ parts) =>
    [...parts.values()].some((part) => /\p{N}/u.test(cellText(part)));
  const before = plain(alike[0] ?? list).previousElementSibling ?? plain(list).previousElementSibling;
  const headingRow = items[0] && !hasFigure(items[0]) ? items.shift() : before && partsOf(before);

  const paths = [...new Set(items.flatMap((parts) => [...parts.keys()]))];
  const filled = items.reduce((sum, parts) => sum + parts.size, 0);
  const isRegular = paths.length <= MOST_COLUMNS && filled >= 0.6 * paths.length * items.length;
  if (items.length < FEWEST_ITEMS - 1 || !isRegular || !items.every(hasFigure)) return undefined;

  const texts = paths.map((path) => items.map((parts) => parts.get(path)).map((part) => (part ? cellText(part) : "")));
  if (texts.some((column) => column.every((text) => text.length > LONGEST_PART))) return undefined;
  const isAsManyHeads = headingRow && !hasFigure(headingRow) && headingRow.size === paths.length;
  const firstCells = paths.map((path) => items.find((parts) => parts.has(path))?.get(path));
  const heads = isAsManyHeads ? [...headingRow.values()] : headsAbove(firstCells, [drawn[0], before]);
  // On a card, words that every item repeats are the label of what follows them.
  const isConstant = texts.map((column) =>
    column.every((text) => text === column[0] && /^(?!.*\p{N}).*\p{L}/su.test(text)),
  );
  const isLabel = isConstant.map((constant, at) => !heads.length && constant && isConstant[at + 1] === false);
  const columns = [...paths.keys()].filter((at) => !isLabel[at]);
  if (columns.length < 2) return undefined;
  const headingOf = (/** @type {number} */ at) =>
    heads[at] ?? (isLabel[at - 1] ? items[0]?.get(paths[at - 1] ?? "") : undefined);
  return {
    headings: columns.map(headingOf).map((heading) => (heading ? [headingText(heading)] : [])),
    headingsMarkedUp: false,
    rows: items.map((_, row) => columns.map((at) => texts[at]?.[row] ?? "")),
    footerRows: 0,
    spanningRows: drawn.filter((item) => !partsOf(item)).length,
    claimedRows: items.length,
    isPartial: alike.length > mostRows,
  };
}
