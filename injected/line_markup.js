// What the markup says that a line is, and which lines are drawn alike.

import { is, plain } from "./safe_dom.js";
import { CELL } from "./text_headers.js";

/** @import { Headers } from "./text_headers.js" */
/** @import { Line } from "./text_lines.js" */
/** @import { Scope } from "./ancestor_context.js" */

const NAVIGATION = "nav, [role=navigation], [role=menubar], [role=menu]";
/** A trail leads to the record that is open, and names it. */
const TRAIL = "[class*=crumb i], [id*=crumb i], [aria-label*=crumb i]";
const FOOTER = "body > footer, [role=contentinfo]";
const TERM = "dt, label, legend, caption";

/**
 * A row's header names the one cell after it. Before several, it is the first cell of a record.
 * @param {Element} cell
 */
function namesNextCell(cell) {
  const beyond = cell.nextElementSibling && plain(cell.nextElementSibling).nextElementSibling;
  return is(cell, "th") && !(beyond && is(beyond, "td"));
}

/** @param {Scope} scope @param {Headers} headers @returns {import("./orders.js").Markup | undefined} */
function markupAt({ element, holder, heading }, headers) {
  const inside = (/** @type {string} */ selector) => plain(element).closest(selector) !== null;
  const cell = holder && is(holder, CELL) ? holder : undefined;
  const place = cell && headers.placeUnderHeads(cell);
  if (place) return place;
  if (heading) return "heading";
  if (inside(NAVIGATION) && !inside(TRAIL)) return "menu";
  if (inside(FOOTER)) return "footer";
  return inside(TERM) || (cell && namesNextCell(cell)) ? "term" : undefined;
}

/**
 * The line's markup, where it holds from the line's start to its end.
 * @param {Line} line @param {Headers} headers
 */
export function markupOf({ scope, pieces }, headers) {
  const [first, last] = [markupAt(scope, headers), pieces.at(-1)?.scope ?? scope];
  return last === scope || markupAt(last, headers) === first ? first : undefined;
}

/** Numbers each way in which text is drawn, for the length of one reading. */
export class Looks {
  /** @type {Map<Element | string | null, number>} */
  #numbers = new Map();

  /** @param {Element | string | null} thing */
  #number(thing) {
    if (!this.#numbers.has(thing)) this.#numbers.set(thing, this.#numbers.size + 1);
    return this.#numbers.get(thing);
  }

  /** @param {Line} line */
  of({ scope: { style, holder } }) {
    const table = this.#number(holder ? plain(holder).closest("table") : null);
    return this.#number(`${table} ${style.fontSize} ${style.fontWeight} ${style.color}`);
  }
}
