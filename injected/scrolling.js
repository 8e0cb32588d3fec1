// Scrolling, and finding text to scroll to.

import { isPane } from "./ancestor_context.js";
import { boxOf, textBox } from "./element_geometry.js";
import { listedEntries, targetOf } from "./element_keys.js";
import { Failure } from "./failure.js";
import { windowIn } from "./frame_windows.js";
import { centreOf, common, heightOf, isEmpty, toRect, viewportBox, widthOf } from "./rects.js";
import { childrenOf, closest, elementAt, is, page, parentOf, plain } from "./safe_dom.js";

/** @import { Rect } from "./rects.js" */

/** @import { Direction, FindText, RevealInFrame, Scroll, ShowMatch } from "./orders.js" */

/** @type {Record<Direction, [number, number]>} */
const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const MOST_MATCHES = 50;

let descent = 0;

/** How far the last scroll took the whole page down. Each is told once. */
export function takeDescent() {
  const taken = descent;
  descent = 0;
  return taken;
}

function rootScroller() {
  // A script may have emptied the document.
  return page.scrollingElement ?? page.documentElement ?? page.createElement("html");
}

/** @param {Element} pane @param {Direction} direction */
function roomIn(pane, direction) {
  const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } = plain(pane);
  const room = {
    up: scrollTop,
    down: scrollHeight - clientHeight - scrollTop,
    left: scrollLeft,
    right: scrollWidth - clientWidth - scrollLeft,
  };
  return Math.max(Math.round(room[direction]), 0);
}

/** How far the page can be scrolled to the left and to the right. */
export function roomSideways() {
  const locked = [page.documentElement, page.body].some(
    (root) => root && /hidden|clip/.test(getComputedStyle(root).overflowX),
  );
  return { left: locked ? 0 : roomIn(rootScroller(), "left"), right: locked ? 0 : roomIn(rootScroller(), "right") };
}

/** The panes that a scroll without a target may mean, likeliest first: an open dialog's, the page, then by size. */
function mainPanes() {
  const shownArea = (/** @type {Element} */ pane) => {
    const shown = common(boxOf(pane), viewportBox());
    return isEmpty(shown) ? 0 : widthOf(shown) * heightOf(shown);
  };
  const panes = listedEntries()
    .filter((entry) => entry.container && isPane(entry.element))
    .map(({ element }) => element);
  panes.sort((a, b) => shownArea(b) - shownArea(a));
  const dialog = closest(elementAt(...centreOf(viewportBox())), (node) => is(node, "dialog, [role$=dialog]"));
  const inFront = panes.filter((pane) => dialog && (plain(dialog).contains(pane) || plain(pane).contains(dialog)));
  return [...inFront, rootScroller(), ...panes];
}

export function beyondViewport() {
  const pane = mainPanes().find((candidate) => roomIn(candidate, "up") + roomIn(candidate, "down") > 2);
  return { above: pane ? roomIn(pane, "up") : 0, below: pane ? roomIn(pane, "down") : 0 };
}

/**
 * @param {Scroll} order
 * @returns {boolean} whether anything moved
 */
export function scroll({ key, direction, screens }) {
  const [across, down] = STEPS[direction];
  const along = (/** @type {Element} */ pane) =>
    roomIn(pane, down ? "up" : "left") + roomIn(pane, down ? "down" : "right") > 2;
  const around = key === null ? undefined : closest(targetOf(key).element, (node) => isPane(node) && along(node));
  const pane = (key === null ? mainPanes() : [around ?? rootScroller()]).find((at) => roomIn(at, direction) > 1);
  if (!pane) return false;
  const { clientWidth, clientHeight } = plain(pane);
  const [left, top] = [across * Math.min(clientWidth, innerWidth), down * Math.min(clientHeight, innerHeight)];
  plain(pane).scrollBy({ left: left * screens, top: top * screens, behavior: "instant" });
  descent = pane === rootScroller() ? Math.max(top * screens, 0) : 0;
  return true;
}

/** @type {{text: string, matches: [Text, number][], shown?: [Text, number], back: [Element, number, number][]}} */
let search = { text: "", matches: [], back: [] };

let searchedFrom = [0, 0];

/** @param {Element} element @param {string} wanted @returns {Generator<[Text, number]>} */
function* matchesIn(element, wanted) {
  const children = Array.from(childrenOf(element));
  let found = false;
  for (const child of children) {
    const inside = child instanceof Element && !is(child, "script, style, head") ? matchesIn(child, wanted) : [];
    for (const match of inside) {
      found = true;
      yield match;
    }
    const lowered = child instanceof Text ? child.data.toLowerCase().replace(/\s/g, " ") : "";
    for (let at = lowered.indexOf(wanted); at >= 0; at = lowered.indexOf(wanted, at + 2000)) {
      found = true;
      yield [/** @type {Text} */ (child), at];
    }
  }
  // A phrase may run across inline tags, or across the line breaks of the source.
  const first = children.find((child) => child instanceof Text && child.data.trim());
  const joined =
    !found && first && children.length < 100 ? plain(element).textContent?.toLowerCase().replace(/\s+/g, " ") : "";
  if (first instanceof Text && joined?.includes(wanted)) yield [first, first.data.search(/\S/)];
}

/**
 * Gathers the places that show a text, those after the last one shown first.
 * @param {FindText} order
 * @returns {number} how many there are
 */
export function findText({ text }) {
  const wanted = text.toLowerCase().replace(/\s+/g, " ").trim();
  const boxAt = (/** @type {[Text, number]} */ [node, at]) => textBox(node, at, at + 1);
  const all = [...matchesIn(page.documentElement, wanted)].filter((match) => !isEmpty(boxAt(match)));
  const last = search.text === wanted ? search.shown : undefined;
  const next = last
    ? all.findIndex((match) => match[0] === last[0] && match[1] === last[1]) + 1
    : all.findIndex((match) => boxAt(match).top >= 0);
  search = { text: wanted, matches: [...all.slice(next), ...all.slice(0, next)].slice(0, MOST_MATCHES), back: [] };
  // A match in a child frame scrolls this one too.
  searchedFrom = [scrollX, scrollY];
  return search.matches.length;
}

/**
 * Scrolls to one of the places found. Without one, scrolls back to where the search began.
 * @param {ShowMatch} order
 * @returns {Rect | undefined} where it is drawn
 */
export function showMatch({ index }) {
  for (const [pane, left, top] of search.back.splice(0)) plain(pane).scrollTo({ left, top, behavior: "instant" });
  scrollTo({ left: searchedFrom[0], top: searchedFrom[1], behavior: "instant" });
  // The next search must not begin after a place that the planner was never shown.
  search.shown = index === null ? undefined : search.matches[index];
  if (index === null) return undefined;
  if (!search.shown) throw new Failure("gone");
  const [node, at] = search.shown;
  for (let pane = parentOf(node); pane; pane = parentOf(pane)) {
    if (pane !== rootScroller() && !isPane(pane)) continue;
    search.back.push([pane, plain(pane).scrollLeft, plain(pane).scrollTop]);
    const [, middle] = centreOf(pane === rootScroller() ? viewportBox() : boxOf(pane));
    plain(pane).scrollBy({
      top: textBox(node, at, at + 1).top - middle,
      behavior: "instant",
    });
  }
  return toRect(textBox(node, at, Math.min(at + search.text.length, node.length)));
}

/** @param {RevealInFrame} order */
export function revealInFrame({ index, rect: [, y] }) {
  const frame = [...page.querySelectorAll("iframe, frame")].find((element) => windowIn(element) === window[index]);
  if (!frame) return;
  frame.scrollIntoView({ block: "nearest", behavior: "instant" });
  scrollBy({ top: boxOf(frame).top + y - innerHeight / 2, behavior: "instant" });
}
