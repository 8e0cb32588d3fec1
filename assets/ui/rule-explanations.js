// The rule behind each decision in plain words, and the ways to undo one.

import { send } from "./bridge.js";
import { button, element } from "./dom.js";
import { text } from "./translations.js";

/** @import { PlanRequest, PreviewMask, Rect } from "./messages.js" */
/** @import { Updates } from "./types.js" */

/** @param {PreviewMask} mask */
export function whyHidden({ category, rule }) {
  return text("preview-mask", { category: text(`category-${category}`), rule: text(`rule-${rule}`) });
}

/**
 * @param {Updates["preview"]} preview
 * @param {string} id
 * @returns {string | null} Nothing for an element that has no text but placeholders.
 */
export function whyKept({ kept }, id) {
  return kept[id] ? text("preview-kept", { rule: text(`keep-${kept[id]}`) }) : null;
}

/**
 * @param {Updates["preview"]} preview
 * @param {PreviewMask} mask
 * @returns {HTMLElement[]}
 */
export function waysToShow({ number, masks }, mask) {
  if (mask.rule === "marked" || mask.rule === "profile") {
    const sheet = mask.rule === "marked" ? "marks" : "profile";
    return [button("small", () => send({ type: "showSheet", sheet }), text(`${sheet}-heading`))];
  }
  if (!mask.canUnhide) return [element("p", { class: "muted" }, text("preview-stays"))];
  /** @type {(type: "unhide" | "rememberAlarm", words: string) => HTMLElement} */
  const way = (type, words) =>
    button("small quiet", () => send({ type, preview: number, mask: masks.indexOf(mask) }), words);
  const once = way("unhide", text("preview-unhide"));
  return mask.canRemember ? [once, way("rememberAlarm", text("preview-remember"))] : [once];
}

export function wayToPause() {
  return button("small", () => send({ type: "pause" }), text("preview-pause"));
}

/**
 * @param {Rect} box
 * @param {PlanRequest} request
 */
export function whereabouts([x, y, across, down], { sanitizedContext: { viewport } }) {
  if (y + down <= 0) return "above";
  if (y >= viewport.height) return "below";
  return x + across <= 0 || x >= viewport.width ? "beside" : "within";
}
