// The viewer's own elements, as the extractor is to take them. No page can add to these.

import { page, plain } from "./safe_dom.js";

/** @import { TextLine } from "./orders.js" */

/**
 * Each line's element. Where `isPainted`, the page's picture shows the line, and the element's own text is clear.
 * @type {WeakMap<Element, {line: TextLine, isPainted: boolean}>}
 */
export const documentLines = new WeakMap();

/**
 * The canvases on which pages are painted. Their text is known, so vision looks only at the rest of their ink.
 * @type {WeakSet<Element>}
 */
export const papers = new WeakSet();

/**
 * Empty boxes over the pictures within a page.
 * @type {WeakSet<Element>}
 */
export const documentPictures = new WeakSet();

/** In CSS pixels: how far above or below a cell's text the pointer is still on its row. */
const ROW_REACH = 12;

/**
 * The key of the table that a document's page has at this height.
 * @param {Element} element any on that page @param {number} y
 */
export function documentTableAt(element, y) {
  for (const line of plain(element).closest("section")?.querySelectorAll("p") ?? []) {
    const table = documentLines.get(line)?.line.table;
    const box = table && line.getBoundingClientRect();
    if (box && box.top - ROW_REACH < y && y < box.bottom + ROW_REACH) return table;
  }
  return undefined;
}

/** Such a frame has an empty document, which an engine may never finish parsing. */
export function isPdf() {
  return /^(application|text)\/(x-)?pdf$/.test(page.contentType);
}
