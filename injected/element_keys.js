// Keys for what was last listed, and the way back from a key to the same element.

import { buttonFace, givenName } from "./accessible_names.js";
import { hasCountedDown } from "./countdown.js";
import { listEntries, visibleText } from "./element_list.js";
import { Failure } from "./failure.js";
import { PageWalk } from "./page_walk.js";
import { attribute, focusedElement, plain } from "./safe_dom.js";
import { tidy } from "./tidy_text.js";

/** @import { Box } from "./rects.js" */
/** @import { Entry } from "./page_walk.js" */

/** @typedef {{words: string, markup: string}} Meaning */

/**
 * @typedef {object} Target
 * @property {Element} element
 * @property {Meaning} meaning as it was when the planner saw it
 * @property {boolean} [isBeingTyped]
 * @property {Entry} [entry] absent where it was not listed
 */

/** @type {WeakMap<Node, Map<number, number>>} */
const keys = new WeakMap();
let lastKey = 0;
/** @type {Map<number, Target>} */
const targets = new Map();
/** @type {[Box, Box] | undefined} */
let lastArea;

/**
 * A line is known by where its first text node begins, and anything else by its element.
 * @param {Element} element @param {Entry} [entry]
 */
function keyOf(element, entry) {
  const { node = element, start = -1 } = entry?.line?.pieces[0] ?? {};
  const known = keys.get(node) ?? new Map();
  keys.set(node, known);
  if (!known.has(start)) known.set(start, ++lastKey);
  return /** @type {number} */ (known.get(start));
}

/**
 * What must stay the same between the planner's reading and the action.
 * @param {Element} element @param {Entry} [entry] @returns {Meaning}
 */
function meaningOf(element, entry) {
  if (entry?.line)
    return { words: entry.line.pieces.map(({ node }) => (node.isConnected ? node.data : "")).join(), markup: "" };
  if (!entry || entry.container || entry.frame) return { words: "", markup: "" };
  const text = entry.field && entry.field.kind !== "toggle" ? "" : tidy(plain(element).textContent);
  const stated = ["type", "href", "autocomplete", "name", "formaction"].map((name) => attribute(element, name));
  return { words: [text, buttonFace(element), givenName(element)].join("\n"), markup: JSON.stringify(stated) };
}

/** @param {Target} target */
function meansTheSame({ element, entry, meaning: then, isBeingTyped }) {
  const now = meaningOf(element, entry);
  // A field's label may hold its suggestions, which open with the focus and change with each key.
  const isInUse = entry?.field?.kind === "text" && element === focusedElement();
  const suggests = isInUse && (isBeingTyped || (then.words.trim() !== "" && now.words.startsWith(`${then.words} `)));
  return now.markup === then.markup && (now.words === then.words || suggests || hasCountedDown(then.words, now.words));
}

/** @param {Element} element @param {Entry} [entry] */
export function register(element, entry) {
  const key = keyOf(element, entry);
  if (entry || !targets.has(key)) targets.set(key, { element, entry, meaning: meaningOf(element, entry) });
  return key;
}

/** @param {Box} seen @param {Box} near */
export function forgetTargets(seen, near) {
  targets.clear();
  lastArea = [seen, near];
}

/** @param {Target} target */
function isAttached({ element, entry }) {
  return plain(entry?.line?.pieces[0]?.node ?? element).isConnected;
}

/**
 * The one element that is plainly the same as one that the page has drawn anew.
 * @param {Target} lost
 * @returns {Target | undefined}
 */
function findAgain({ entry: old, meaning }) {
  if (!old || !lastArea) return undefined;
  const likeness = (/** @type {Entry} */ entry) =>
    [entry.role, entry.label, visibleText(entry), entry.context].join("\n");
  const [entry, ...others] = listEntries(new PageWalk(...lastArea)).filter(
    (fresh) => likeness(fresh) === likeness(old),
  );
  if (!entry || others.length) return undefined;
  return { element: entry.element, entry, meaning: entry.line ? meaningOf(entry.element, entry) : meaning };
}

/** @param {number} key */
export function targetOf(key) {
  const known = targets.get(key);
  const target = known && !isAttached(known) ? findAgain(known) : known;
  if (!target) throw new Failure("gone");
  if (!meansTheSame(target)) throw new Failure("changed");
  targets.set(key, target);
  return target;
}

export function listedEntries() {
  return [...targets.values()].flatMap(({ entry }) => entry ?? []);
}

/** @param {number} key */
export function listedElement(key) {
  return targets.get(key)?.element;
}
