// Turns a walk into the list that a planner can use: drops what is covered, and names each control.

import { buttonFace, givenName, groupName, pictureName, spokenText } from "./accessible_names.js";
import { describeStates, liesUnder, markUnread } from "./element_states.js";
import { iconMeaning } from "./icon_meanings.js";
import { isGuessed, unnest } from "./nested_controls.js";
import { grown, heightOf, meets, sameRow } from "./rects.js";
import { attribute, closest, holds, is, parentOf, plain, within } from "./safe_dom.js";
import { tidy } from "./tidy_text.js";

/** @import { Box } from "./rects.js" */
/** @import { Line } from "./text_lines.js" */
/** @import { Entry, PageWalk } from "./page_walk.js" */

const INPUTS = "input:not([type=hidden]), select, textarea";

/** How many ancestors are searched for a heading, from the first that holds any text. */
const CARD_DEPTH = 3;
const LONGEST_NEARBY_LABEL = 120;
/** A person sees the address by pointing at the link. */
const MAIL_LINK = /^mailto:([\w.+-]{1,64}@[\w-]{1,63}(?:\.[a-z]{2,24}){1,3})(?:\?|$)/i;

/** @param {Entry} entry */
export function visibleText(entry) {
  return entry.slices.map(([line, start, end]) => line.text.slice(start, end)).join(" ");
}

/**
 * Words under something opaque explain no pixels, and a line with none left is not listed.
 * @param {PageWalk} walk
 */
function dropCoveredWords({ lines, overlays }) {
  const opaque = overlays.filter((overlay) => overlay.opaque);
  for (const line of lines.all) {
    const over = opaque.filter((overlay) => meets(overlay.box, line.box));
    if (!over.length || !line.words.length) continue;
    line.words = line.words.filter((word) => !liesUnder(over, word.element, word.box));
    line.near = line.words.length > 0;
  }
}

/**
 * The text that a person takes for a field's label: before it, or above it, or after a checkbox.
 * @param {Box} box @param {Line[]} lines @param {boolean} labelFollows
 */
function nearestLine(box, lines, labelFollows) {
  const distance = (/** @type {Line} */ { box: text }) => {
    if (sameRow(text, box) && heightOf(text) < 4 * heightOf(box)) {
      if (text.left >= box.right - 4) return labelFollows ? text.left - box.right : Infinity;
      return text.left < box.left ? Math.max(box.left - text.right, 0) / 12 + (labelFollows ? 30 : 0) : 0;
    }
    const gap = box.top - text.bottom;
    const aside = Math.max(box.left - text.right, text.left - box.right, 0);
    return gap > -4 ? gap + 8 + aside / 8 : Infinity;
  };
  const ranked = lines.map((line) => ({ line, far: distance(line) })).filter(({ far }) => far < 64);
  return ranked.sort((a, b) => a.far - b.far)[0]?.line;
}

/**
 * Where each field has a wrapper with its label underneath, the text above a field is its neighbour's.
 * @param {Element} field @param {Line | undefined} nearest @param {Line[]} lines
 */
function ownLabel(field, nearest, lines) {
  const wrapper = plain(field).parentElement;
  if (!wrapper || within(wrapper, INPUTS).length !== 1) return nearest;
  const neighbour = plain(wrapper).previousElementSibling;
  const taken = nearest && neighbour && holds(neighbour, nearest.scope.element) && within(neighbour, INPUTS).length > 0;
  const own = nearest && !taken ? [] : lines.filter((line) => holds(wrapper, line.scope.element));
  return own.length === 1 ? own[0] : nearest;
}

/** @param {Entry} entry @param {Line[]} lines */
function fieldName({ element, field, box, scope }, lines) {
  const labels = lines.filter((line) => line.scope.layer === scope.layer);
  const stated = field?.hint || tidy(attribute(element, "title"));
  const nearest = ownLabel(element, nearestLine(box, labels, field?.kind === "toggle"), labels);
  if (!stated) return nearest?.text ?? "";
  const adds = nearest && !nearest.scope.heading && nearest.text.length <= 40 && !nearest.text.includes(stated);
  return adds ? `${nearest.text} (${stated})` : stated;
}

/** @param {Entry} entry @param {Line[]} labels */
function nameOf(entry, labels) {
  const { element } = entry;
  if (entry.role === "img") return pictureName(element);
  const given = givenName(element);
  const face = buttonFace(element);
  if (face) return given && given !== face ? `${given} ${face}` : face;
  if (given || entry.container) return given;
  if (entry.field && !entry.slices.length) return fieldName(entry, labels);
  const title = tidy(attribute(element, "title"));
  const mailbox = MAIL_LINK.exec(attribute(element, "href"))?.[1] ?? "";
  if (entry.slices.length) return /[\p{L}\p{N}]/u.test(visibleText(entry)) ? mailbox : title;
  return spokenText(element) || title || iconMeaning(element);
}

/**
 * The first lines of the smallest part of the page that holds this control and none of its twins.
 * @param {Entry} entry @param {Entry[]} twins @param {Line[]} lines
 */
function distinguishingText(entry, twins, lines) {
  const own = entry.slices.map(([line]) => line).filter((line) => line.text === visibleText(entry));
  const near = lines.filter((line) => meets(grown(entry.box, 1200, 300), line.box) && !own.includes(line));
  let [found, title] = ["", ""];
  for (let part = parentOf(entry.element), above = 0; part && !title && above < CARD_DEPTH; part = parentOf(part)) {
    const area = part;
    if (twins.some((twin) => twin !== entry && holds(area, twin.element))) break;
    const inside = near.filter((line) => line.scope.labelled !== entry.element && holds(area, line.scope.element));
    const prose = inside.filter(({ scope }) => !scope.owner || isGuessed(scope.owner) || scope.holder || scope.heading);
    // A card's price stands nearer to its button than its title does.
    if (found) title = prose.find((line) => line.scope.heading)?.text ?? "";
    found ||= prose
      .slice(0, 3)
      .map((line) => line.text)
      .join(" · ");
    above += Number(found !== "");
  }
  if (!found.includes(title)) found = `${title} · ${found}`;
  const before = lines.findLast((line) => line.scope.heading && line.box.top <= entry.box.top);
  return found || groupName(entry.element) || (before?.text ?? "");
}

/** @param {Entry[]} controls @param {Line[]} lines */
function addContext(controls, lines) {
  const likeness = (/** @type {Entry} */ entry) => `${entry.role} ${entry.label} ${visibleText(entry)}`;
  for (const twins of Map.groupBy(controls, likeness).values()) {
    const destinations = new Set(
      twins.map(({ element }) => attribute(element, "href").replace(/^(#|javascript:.*)$/, "") || element),
    );
    if (destinations.size > 1) for (const entry of twins) entry.context = distinguishingText(entry, twins, lines);
  }
  const toggles = controls.filter((entry) => entry.field?.kind === "toggle");
  const questions = lines.filter((line) => !line.scope.labelled && !toggles.some((entry) => entry.label === line.text));
  for (const group of Map.groupBy(toggles, (entry) => attribute(entry.element, "name") || entry).values()) {
    const question = group[0] && nearestLine(group[0].box, questions, false)?.text;
    for (const entry of group) entry.context ||= groupName(entry.element) || (group.length > 1 && question) || "";
  }
}

/**
 * Whether the line says anything that no listed control's name does.
 * @param {Line} line @param {Set<Element>} listed
 */
function standsAlone(line, listed) {
  const named = (/** @type {Line["scope"]} */ { owner, labelled, holder }) => {
    if (labelled && listed.has(labelled) && !is(labelled, "[aria-label], [aria-labelledby]")) return true;
    return owner?.slices.some(([own]) => own === line) && owner.scope.holder === holder;
  };
  const loose = line.pieces.filter(({ scope }) => !named(scope));
  const text = loose.map(({ node, start, end }) => node.data.slice(start, end)).join("");
  return line.near && !line.faint && (loose.length === line.pieces.length ? text !== "" : /[\p{L}\p{N}]/u.test(text));
}

/** @param {PageWalk} walk @returns {Entry[]} */
export function listEntries(walk) {
  dropCoveredWords(walk);
  const shown = walk.lines.all.filter((line) => !line.faint && line.text.length <= LONGEST_NEARBY_LABEL);
  const labels = shown.filter((line) => !line.scope.owner && /\p{L}/u.test(line.text));
  const entries = unnest(walk.entries);
  const controls = entries.filter((entry) => !entry.line && !entry.frame);
  const listed = new Set(controls.map((entry) => entry.element));
  for (const entry of controls) {
    // A widget may stand in for the hidden field that a label is bound to.
    const isFree = (/** @type {Line} */ { scope: { labelled } }) =>
      !labelled || labelled === entry.element || !listed.has(labelled);
    entry.label = nameOf(entry, entry.field?.maxLength ? labels : labels.filter(isFree));
  }
  describeStates(controls, walk.overlays);
  addContext(
    controls.filter((entry) => !entry.container),
    shown,
  );
  for (const entry of entries.filter(({ frame }) => frame))
    entry.label = givenName(entry.element) || tidy(attribute(entry.element, "title"));
  for (const entry of entries) {
    if (!entry.line) continue;
    const states = entry.scope.heading ? ["heading"] : [];
    if (closest(entry.element, (node) => is(node, "[role=alert], [role=status]"))) states.push("message");
    Object.assign(entry, { box: entry.line.box, slices: [[entry.line, 0, entry.line.text.length]], states });
  }
  const kept = entries.filter((entry) => !entry.line || standsAlone(entry.line, listed));
  markUnread(kept);
  return kept;
}
