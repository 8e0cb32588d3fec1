// What an element inherits from its ancestors while the page is walked: clipping, colour, and who owns its text.

import { channels } from "./colours.js";
import { insideBorders } from "./element_geometry.js";
import { openForm } from "./open_form.js";
import { common, grown, heightOf, isEmpty, NOWHERE, widthOf } from "./rects.js";
import { holds, is, page, plain } from "./safe_dom.js";
import { CELL } from "./text_headers.js";

/** @import { OpenForm } from "./open_form.js" */
/** @import { Box } from "./rects.js" */
/** @import { Entry } from "./page_walk.js" */

/**
 * @typedef {object} Clip
 * @property {Box} seen what is on screen
 * @property {Box} near what is listed
 * @property {Box} read what is read, so that text at the edge of `near` keeps its label
 */

/**
 * @typedef {object} Scope
 * @property {Element} element
 * @property {CSSStyleDeclaration} style
 * @property {Element} block the nearest ancestor that is not inline
 * @property {Clip} clip
 * @property {Clip} positionedClip the clip of absolutely positioned descendants
 * @property {Clip} fixedClip
 * @property {number} opacity
 * @property {number[] | undefined} backdrop the flat colour behind the text, where there is one
 * @property {boolean} pointer
 * @property {boolean} heading
 * @property {OpenForm} [form] the one that is listed whole
 * @property {Element} [layer] the dialog, fixed box or drawing, whose text labels nothing outside it
 * @property {Element} [holder] the cell or `dd`
 * @property {Entry} [owner] the control whose name the text is
 * @property {Element} [labelled] the control whose label the text is
 * @property {boolean} [editor] the text is a field's value
 */

const LABEL_MARGIN = 200;

/** @param {Box} seen @param {Box} around @returns {Scope} */
export function rootScope(seen, around) {
  const form = openForm(seen);
  const near = form ? downTo(around, form.bottom) : around;
  const clip = { seen, near, read: grown(near, LABEL_MARGIN) };
  const element = page.documentElement;
  const style = getComputedStyle(element);
  const backdrop = style.colorScheme.includes("dark") ? undefined : [255, 255, 255];
  const clips = { clip, positionedClip: clip, fixedClip: clip };
  return { element, style, block: element, ...clips, opacity: 1, backdrop, pointer: false, heading: false, form };
}

/**
 * The clip that applies to the element's own box.
 * @param {Scope} parent @param {CSSStyleDeclaration} style @returns {Clip}
 */
export function outerClip(parent, style) {
  const { position } = style;
  const clipped = position !== "static" && /^rect\([01]px,? [01]px/.test(style.getPropertyValue("clip"));
  if (clipped || /^(inset\((50|100)%|circle\(0)/.test(style.clipPath))
    return { seen: NOWHERE, near: NOWHERE, read: NOWHERE };
  return position === "fixed" ? parent.fixedClip : position === "absolute" ? parent.positionedClip : parent.clip;
}

/** @param {string} overflow */
function scrollsWith(overflow) {
  return overflow === "auto" || overflow === "scroll";
}

/**
 * The root's overflow is the viewport's, and so is the body's unless the root has its own.
 * @param {Element} element
 */
function overflowsAsViewport(element) {
  const root = page.documentElement;
  return element === root || (element === page.body && getComputedStyle(root).overflow === "visible");
}

/**
 * Whether a person can scroll the element.
 * @param {Element} element @param {CSSStyleDeclaration} style
 */
export function isPane(element, style = getComputedStyle(element)) {
  const [across, down] = [scrollsWith(style.overflowX), scrollsWith(style.overflowY)];
  if (!(across || down) || overflowsAsViewport(element)) return false;
  const { scrollWidth, clientWidth, scrollHeight, clientHeight } = plain(element);
  return (across && scrollWidth > clientWidth + 2) || (down && scrollHeight > clientHeight + 2);
}

/** @param {Element} element @param {CSSStyleDeclaration} style @param {Box} box @param {Clip} outer @returns {Clip} */
function innerClip(element, style, box, outer) {
  if (style.overflow === "visible" || /^(inline|contents|table-row.*)$/.test(style.display)) return outer;
  if (overflowsAsViewport(element)) return outer;
  const inner = widthOf(box) <= 1 || heightOf(box) <= 1 ? NOWHERE : insideBorders(element, box);
  const edge = grown(inner, style.overflowX === "visible" ? Infinity : 0, style.overflowY === "visible" ? Infinity : 0);
  const scrolls = inner !== NOWHERE && (scrollsWith(style.overflowX) || scrollsWith(style.overflowY));
  const near = scrolls ? grown(edge, widthOf(inner) / 2, heightOf(inner) / 2) : edge;
  const read = scrolls ? grown(near, LABEL_MARGIN) : edge;
  return { seen: common(outer.seen, edge), near: common(outer.near, near), read: common(outer.read, read) };
}

/**
 * A pane that scrolls a form lists all of it.
 * @param {Clip} clip @param {Element} element @param {CSSStyleDeclaration} style @param {OpenForm | undefined} form
 */
function reachingForm(clip, element, style, form) {
  if (!form || !scrollsWith(style.overflowY) || isEmpty(clip.near) || !holds(element, form.last)) return clip;
  return { ...clip, near: downTo(clip.near, form.bottom), read: downTo(clip.read, form.bottom + LABEL_MARGIN) };
}

/** @param {Box} box @param {number} bottom */
function downTo(box, bottom) {
  return { ...box, bottom: Math.max(box.bottom, bottom) };
}

/** @param {Scope} parent @param {Element} element @param {CSSStyleDeclaration} style @param {Box} box @returns {Scope} */
export function scopeInside(parent, element, style, box) {
  const clip = reachingForm(innerClip(element, style, box, outerClip(parent, style)), element, style, parent.form);
  const transformed = style.transform !== "none";
  const paint = channels(style.backgroundColor);
  const flat = style.backgroundImage === "none" && (paint[3] === 0 || paint[3] === 1);
  const inline = /^(inline|contents|ruby)/.test(style.display);
  return {
    ...parent,
    element,
    style,
    block: inline ? parent.block : element,
    clip,
    positionedClip: transformed || style.position !== "static" ? clip : parent.positionedClip,
    fixedClip: transformed ? clip : parent.fixedClip,
    opacity: parent.opacity * Number(style.opacity),
    backdrop: !flat ? undefined : paint[3] ? paint : parent.backdrop,
    pointer: style.cursor === "pointer",
    heading: parent.heading || /^h[1-6]$/.test(plain(element).localName) || plain(element).role === "heading",
    layer: style.position === "fixed" || is(element, "dialog, [role$=dialog], svg") ? element : parent.layer,
    holder: !inline && is(element, `${CELL}, dd`) ? element : parent.holder,
  };
}
