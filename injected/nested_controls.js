// Controls inside controls: which of them a planner is offered.

import { iconsIn } from "./clickable.js";
import { boxOf } from "./element_geometry.js";
import { common, encloses, grown, heightOf, widthOf } from "./rects.js";
import { checkedState, controlRole, statesOf, workedControl } from "./roles.js";
import { holds, is, plain } from "./safe_dom.js";

/** @import { Entry } from "./page_walk.js" */

/** A card that is one big link is named by its first lines; the rest is listed as text. */
const LINES_IN_A_NAME = 3;

/**
 * It is taken for a button by its looks alone.
 * @param {Entry} entry
 */
export function isGuessed({ element, role }) {
  return role === "button" && !controlRole(element);
}

/**
 * An element that does nothing but hold a control, as a tab holds its link.
 * @param {Entry} outer @param {Entry | undefined} inner
 * @returns {inner is Entry}
 */
function merelyWraps(outer, inner) {
  if (!inner || inner.line || inner.container || outer.slices.length || !controlRole(inner.element)) return false;
  const item = /^(tab|menuitem|option|treeitem)$/.test(outer.role) && /^(link|button)$/.test(inner.role);
  const bare = isGuessed(outer) || (item && checkedState(outer.element) === undefined);
  return bare && holds(outer.element, inner.element) && encloses(grown(inner.box, 4), outer.box);
}

/** @param {Entry} area @returns {Entry[]} */
function iconEntries(area) {
  return iconsIn(area.element).flatMap((element) => {
    const box = boxOf(element);
    const shown = common(box, area.scope.clip.near);
    const drawn = plain(element).checkVisibility({ opacityProperty: true, visibilityProperty: true });
    const apart = workedControl(element) === null && !is(element, "label, label *");
    return drawn && apart && widthOf(shown) >= 2 && heightOf(shown) >= 2
      ? [{ ...area, element, box, slices: [], states: [] }]
      : [];
  });
}

/**
 * Nothing tells which part of a guessed area listens, so each block of its text and each icon is a target of its own.
 * @param {Entry} entry @returns {Entry[]}
 */
function withParts(entry) {
  const { slices } = entry;
  const guessed = isGuessed(entry);
  const own = guessed ? slices.filter(([line]) => line.scope.block === slices[0]?.[0].scope.block) : slices;
  entry.slices = own.slice(0, LINES_IN_A_NAME);
  return guessed && own.length ? [entry, ...iconEntries(entry)] : [entry];
}

/** @param {Entry[]} entries as walked @returns {Entry[]} */
export function unnest(entries) {
  return entries.flatMap((entry, index) => {
    if (entry.line || entry.container || entry.frame) return [entry];
    const inner = entries[index + 1];
    if (!merelyWraps(entry, inner)) return withParts(entry);
    if (!isGuessed(entry)) Object.assign(inner, { role: entry.role, states: statesOf(entry.element) });
    return [];
  });
}
