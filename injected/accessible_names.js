// The names that markup gives to controls, pictures and cells.

import { attribute, childrenOf, closest, is, plain, within } from "./safe_dom.js";
import { tidy } from "./tidy_text.js";

const NAMELESS = "script, style, template, noscript, select, textarea, input";
/** In the label of a text field, these hold its suggestions, which change with each key. */
const LISTS = "ul, ol, [role=listbox], [role=menu]";
const TYPED = "textarea, input:not([type=checkbox], [type=radio], [type=submit], [type=button], [type=image])";
const MOST_NAME_NODES = 300;
/** Words of class names that say nothing of what an icon does. */
const STYLE_WORDS = new Set("fas far btn button icon only corner widget state default all".split(" "));

/**
 * An element's text as a screen reader would give it.
 * @param {Element} element
 */
export function spokenText(element) {
  let budget = MOST_NAME_NODES;
  const labelsText = element instanceof HTMLLabelElement && element.control && is(element.control, TYPED);
  const skipped = labelsText ? `${NAMELESS}, ${LISTS}` : NAMELESS;
  /** @param {Node} node @returns {string} */
  const speak = (node) => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || budget-- < 0) return "";
    const { display, visibility } = getComputedStyle(node);
    const hidden = (display === "none" || visibility !== "visible") && !(node instanceof SVGTitleElement);
    if (node !== element && (hidden || is(node, skipped))) return " ";
    const text = attribute(node, "alt") || Array.from(childrenOf(node), speak).join("");
    if (!text.trim()) return ` ${attribute(node, "aria-label") || attribute(node, "title")} `;
    return display === "inline" ? text : ` ${text} `;
  };
  return tidy(speak(element));
}

/** @param {Element} element @returns {HTMLLabelElement[]} */
export function labelsOf(element) {
  const { labels } = /** @type {Partial<HTMLInputElement>} */ (element);
  return element instanceof HTMLFormElement ? [] : [...(labels ?? [])];
}

/**
 * The name that an element has besides its content.
 * @param {Element} element
 */
export function givenName(element) {
  const root = plain(/** @type {Document} */ (plain(element).getRootNode()));
  const ids = attribute(element, "aria-labelledby").split(/\s+/).filter(Boolean);
  const namers = ids.flatMap((id) => root.getElementById?.(id) ?? []);
  const spoken = (/** @type {Element[]} */ elements) => tidy(elements.map(spokenText).join(" "));
  return spoken(namers) || tidy(attribute(element, "aria-label")) || spoken(labelsOf(element));
}

/** @param {Element} element */
export function buttonFace(element) {
  if (!(element instanceof HTMLInputElement) || !["button", "submit", "reset"].includes(element.type)) return "";
  return tidy(element.value) || { submit: "Submit", reset: "Reset" }[element.type] || "";
}

/**
 * For an icon without any name: the plain words of its class, or else of its id, which often say "trash" or "close".
 * @param {Element} element
 */
export function iconName(element) {
  const parts = [element, ...within(element, "i, svg, span").slice(0, 2)];
  const wordsOf = (/** @type {string} */ name) => {
    const words = parts.flatMap((part) => attribute(part, name).split(/[\s_-]+/));
    const telling = words.filter((word) => /^([a-z]{3,12}|up)$/.test(word) && !STYLE_WORDS.has(word));
    return [...new Set(telling)].slice(-4).join(" ");
  };
  return wordsOf("class") || wordsOf("id");
}

/** @param {Element} element */
export function pictureName(element) {
  const figure = closest(element, (node) => is(node, "figure"));
  const caption = within(figure ?? element, figure ? "figcaption" : ":scope > title")[0];
  const names = [givenName(element), attribute(element, "alt"), attribute(element, "title")];
  return tidy(names.find(Boolean) || (caption && spokenText(caption)));
}

/**
 * The legend or name of the group that a field is in.
 * @param {Element} element
 */
export function groupName(element) {
  const group = closest(element, (node) => is(node, "fieldset, [role=group], [role=radiogroup]"));
  const legend = group && within(group, ":scope > legend")[0];
  return group ? givenName(group) || (legend ? spokenText(legend) : "") : "";
}
