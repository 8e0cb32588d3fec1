// The states that only the whole page shows: what is covered, what holds more, and what is unread.

import { centreOf, common, encloses, grown, heightOf, isEmpty, viewportBox, widthOf } from "./rects.js";
import { statesOf, workedControl } from "./roles.js";
import { closest, elementAt, holds, is, page, plain } from "./safe_dom.js";

/** @import { Box } from "./rects.js" */
/** @import { Entry, Overlay } from "./page_walk.js" */

const UNREAD = ".unread, .unseen, .is-unread, [data-unread=true], [data-read=false]";
/** A backdrop may leave out a scrollbar, or a bar at the top. */
const BACKDROP_SHARE = 0.85;

/** @param {Overlay[]} overlays @param {Element} element @param {Box} box */
export function liesUnder(overlays, element, box) {
  const above = overlays.filter((overlay) => encloses(overlay.box, box) && !holds(overlay.element, element));
  const top = above.length ? elementAt(...centreOf(box)) : null;
  return top !== null && above.some((overlay) => holds(overlay.element, top));
}

/** @param {Entry} entry */
function furtherContent({ element, container }) {
  if (!container && !is(element, "textarea, select[multiple], select[size]")) return [];
  const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } = plain(element);
  const room = {
    "more-above": scrollTop,
    "more-below": scrollHeight - clientHeight - scrollTop,
    "more-left": scrollLeft,
    "more-right": scrollWidth - clientWidth - Math.abs(scrollLeft),
  };
  return Object.entries(room).flatMap(([state, pixels]) => (pixels > 2 ? [state] : []));
}

/** @param {Entry} entry @param {Box} shown @param {Overlay[]} overlays */
function isCovered({ element, box }, shown, overlays) {
  const large = overlays.filter((overlay) => !encloses(grown(box, 4), overlay.box) && !holds(element, overlay.element));
  return liesUnder(large, element, shown) && workedControl(elementAt(...centreOf(shown))) !== element;
}

/** It stays over the whole page however that is scrolled. @param {Overlay} overlay */
function isBackdrop({ element, box }) {
  const fills = widthOf(box) * heightOf(box) > BACKDROP_SHARE * widthOf(viewportBox()) * heightOf(viewportBox());
  return fills && closest(element, (node) => getComputedStyle(node).position === "fixed") !== null;
}

/**
 * A control under a banner is `covered`, and may be scrolled clear. One `behind` a modal dialog cannot be worked.
 * @param {Entry[]} controls @param {Overlay[]} overlays
 */
export function describeStates(controls, overlays) {
  const backdrops = overlays.filter(isBackdrop);
  const modal = [...page.querySelectorAll("dialog:modal")].at(-1);
  const shownOf = (/** @type {Entry} */ { box, scope }) => common(box, scope.clip.seen);
  /** The layers in which something on screen lies under a backdrop, as all that is off screen there then does. */
  const shutLayers = new Set();
  for (const entry of controls) {
    const own = entry.container ? [] : statesOf(entry.element);
    entry.states = [...new Set([...entry.states, ...own, ...furtherContent(entry)])];
    if (modal && !holds(modal, entry.element) && !entry.container) entry.states.push("behind");
    const shown = shownOf(entry);
    if (entry.container || isEmpty(shown) || !isCovered(entry, shown, overlays)) continue;
    const isBehind = backdrops.some(({ element, box }) => encloses(box, shown) && !holds(element, entry.element));
    const isInFront = entry.scope.layer && !isCovered(entry, shown, backdrops);
    entry.states.push(isBehind && !isInFront && isShut(backdrops) ? "behind" : "covered");
    if (entry.states.includes("behind")) shutLayers.add(entry.scope.layer);
  }
  for (const entry of controls)
    if (!entry.container && shutLayers.has(entry.scope.layer) && isEmpty(shownOf(entry))) entry.states.push("behind");
}

/** A backdrop that lies under the page, or lets clicks through, shuts nothing. @param {Overlay[]} backdrops */
function isShut(backdrops) {
  return backdrops.some(({ element, box }) => {
    const corners = [elementAt(box.left + 2, box.top + 2), elementAt(box.left + 2, box.bottom - 2)];
    return getComputedStyle(element).zIndex[0] !== "-" && corners.some((hit) => hit && holds(element, hit));
  });
}

/** Lists of messages say so by a class, and show it by bold type. Each row's first entry is marked. @param {Entry[]} entries */
export function markUnread(entries) {
  if (!page.querySelector(UNREAD)) return;
  const rowOf = (/** @type {Entry} */ { element }) =>
    closest(element, (node) => is(node, "tr, li, [role=row], [role=listitem], article, div") && is(node, UNREAD));
  for (const [row, inRow] of Map.groupBy(entries, rowOf))
    if (row) (inRow.find(({ role }) => role === "link") ?? inRow[0])?.states.push("unread");
}
