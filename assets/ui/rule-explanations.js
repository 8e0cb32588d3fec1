// The rule behind each decision in plain words, and the ways to undo one.

import { send } from "./bridge.js";
import { button, element } from "./dom.js";
import { text } from "./translations.js";

/** @import { Box, Mask, SentRequest, Updates } from "./messages.js" */

/** @param {Mask} mask */
export function whyHidden({ category, rule }) {
  return text("sight.mask", { category: text(`category.${category}`), rule: text(`rule.${rule}`) });
}

/**
 * @param {Updates["sight"]} sight
 * @param {string} id
 * @returns {string | null} Nothing for an element that has no text but placeholders.
 */
export function whyKept({ kept }, id) {
  return kept[id] ? text("sight.kept", { rule: text(`keep.${kept[id]}`) }) : null;
}

/**
 * @param {Updates["sight"]} sight
 * @param {Mask} mask
 * @returns {HTMLElement[]}
 */
export function waysToShow({ number, masks }, mask) {
  if (mask.rule === "marked" || mask.rule === "profile") {
    const sheet = mask.rule === "marked" ? "marks" : "profile";
    return [button("small", () => send({ type: "showSheet", sheet }), text(`${sheet}.heading`))];
  }
  if (!mask.canSpare) return [element("p", { class: "muted" }, text("sight.stays"))];
  /** @type {(type: "spare" | "rememberAlarm", words: string) => HTMLElement} */
  const way = (type, words) =>
    button("small quiet", () => send({ type, sight: number, mask: masks.indexOf(mask) }), words);
  const once = way("spare", text("sight.spare"));
  return mask.canRemember ? [once, way("rememberAlarm", text("sight.remember"))] : [once];
}

export function wayToPause() {
  return button("small", () => send({ type: "pause" }), text("sight.pause"));
}

/**
 * @param {Box} box
 * @param {SentRequest} request
 */
export function whereabouts([x, y, across, down], { sanitizedContext: { viewport } }) {
  if (y + down <= 0) return "above";
  if (y >= viewport.height) return "below";
  return x + across <= 0 || x >= viewport.width ? "beside" : "within";
}
