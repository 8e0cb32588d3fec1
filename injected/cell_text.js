// The text of a table's cells and headings, on screen or not.

import { channels } from "./colours.js";
import { page, parentOf, plain } from "./safe_dom.js";
import { tidy } from "./tidy_text.js";

/** In pixels. */
const SMALLEST_LEGIBLE = 6;
/** Of 255, in the channel that differs most. */
const LEAST_CONTRAST = 40;

/** A colour that cannot be read as numbers is taken to stand out. @param {string} ink @param {string} ground */
function isFaint(ink, ground) {
  const [inks, grounds] = [channels(ink), channels(ground)];
  const contrast = Math.max(...[0, 1, 2].map((at) => Math.abs((inks[at] ?? 0) - (grounds[at] ?? 0))));
  return inks[3] === 0 || (inks[3] ?? 1) * contrast < LEAST_CONTRAST;
}

/** @param {Element} element */
export function isDrawn(element) {
  return plain(element).getClientRects().length > 0;
}

/** @param {Element} cell */
export function cellText(cell) {
  const { childElementCount, textContent } = plain(cell);
  // biome-ignore lint/performance/useDomNodeTextContent: text that is not drawn must be left out.
  const text = childElementCount ? /** @type {HTMLElement} */ (plain(cell)).innerText : textContent;
  return (text ?? "").replace(/\p{White_Space}+/gu, " ").trim();
}

/** @param {Element} element */
function isLegible(element) {
  const style = getComputedStyle(element);
  if (style.visibility !== "visible" || Number.parseFloat(style.fontSize) < SMALLEST_LEGIBLE) return false;
  let ground = "";
  let { right, bottom } = plain(element).getBoundingClientRect();
  for (let around = /** @type {Element | null} */ (element); around; around = parentOf(around)) {
    const { opacity, backgroundColor, backgroundImage, overflow, clip, clipPath } = getComputedStyle(around);
    const { width, height } = plain(around).getBoundingClientRect();
    const isClipped = overflow !== "visible" && Math.min(width, height) < SMALLEST_LEGIBLE && around !== page.body;
    if (Number(opacity) < 0.1 || isClipped || clip !== "auto" || clipPath !== "none") return false;
    right += plain(around).scrollLeft;
    bottom += plain(around).scrollTop;
    if (backgroundImage !== "none") ground ||= "picture";
    if (channels(backgroundColor)[3] === 1) ground ||= backgroundColor;
  }
  const isOnPage = isDrawn(element) && right > 0 && bottom > 0;
  const isDotted = style.getPropertyValue("-webkit-text-security") !== "none";
  return isOnPage && !isDotted && !isFaint(style.webkitTextFillColor, ground || "rgb(255, 255, 255)");
}

/**
 * A heading may be sent to the planner, so it has only the words that a person could read there.
 * @param {Element} element
 */
export function headingText(element) {
  const walker = page.createTreeWalker(element, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  let text = "";
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text) text += isLegible(parentOf(node) ?? element) ? node.data : "";
    else if (node instanceof HTMLBRElement || getComputedStyle(/** @type {Element} */ (node)).display !== "inline")
      text += " ";
  }
  return tidy(text);
}
