// Which elements are frames, and the window in each.

import { attribute, is, page } from "./safe_dom.js";

/** @param {Element} element */
function embedsPdf(element) {
  const source = attribute(element, "src") || attribute(element, "data");
  return /pdf/i.test(attribute(element, "type")) || /\.pdf([?#]|$)|^blob:/i.test(source);
}

/**
 * An `embed` does not tell its window, so it gets the one at its place among those that no other element has.
 * @param {Element} embed
 */
function windowOfEmbed(embed) {
  const owners = /** @type {HTMLIFrameElement[]} */ ([...page.querySelectorAll("iframe, frame, object")]);
  const windows = Array.from({ length: window.length }, (_, index) => window[index]);
  const unowned = windows.filter((one) => !owners.some((owner) => owner.contentWindow === one));
  const embeds = [...page.querySelectorAll("embed")];
  return unowned.length === embeds.length
    ? unowned[embeds.indexOf(/** @type {HTMLEmbedElement} */ (embed))]
    : undefined;
}

/**
 * @param {Element} element
 * @returns {Window | null | undefined} `undefined` for an element that is no frame
 */
export function windowIn(element) {
  if (!is(element, "iframe, frame, embed, object")) return undefined;
  const { contentWindow } = /** @type {HTMLIFrameElement} */ (element);
  if (is(element, "iframe, frame")) return contentWindow;
  if (!embedsPdf(element)) return undefined;
  return contentWindow ?? (is(element, "embed") ? windowOfEmbed(element) : undefined);
}
