// Access to the DOM that a page cannot bend.

import { tidy } from "./tidy_text.js";

/** @type {ProxyHandler<any>} */
const PROTOTYPE_ONLY = {
  get(node, name) {
    const member = Reflect.get(Object.getPrototypeOf(node), name, node);
    return typeof member === "function" ? member.bind(node) : member;
  },
};

/**
 * Named elements shadow the members of forms and documents, even in our world.
 * @template {Node} T
 * @param {T} node
 * @returns {T}
 */
export function plain(node) {
  return node instanceof HTMLFormElement || node instanceof Document ? new Proxy(node, PROTOTYPE_ONLY) : node;
}

export const page = plain(document);

/** @param {Element} element */
export function tagOf(element) {
  return plain(element).localName;
}

/** @param {Element} element @param {string} name */
export function attribute(element, name) {
  return plain(element).getAttribute(name) ?? "";
}

/** @param {Element} element @param {string} selector */
export function is(element, selector) {
  return plain(element).matches(selector);
}

/** @param {Element} element @param {string} selector */
export function within(element, selector) {
  return [...plain(element).querySelectorAll(selector)];
}

/**
 * The parent as drawn, through slots and shadow roots.
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = /** @type {Element} */ (plain(node)).assignedSlot ?? plain(node).parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/**
 * The children as drawn.
 * @param {Element} element
 * @returns {ArrayLike<Node>}
 */
export function childrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : (plain(element).shadowRoot ?? plain(element)).childNodes;
}

/** @param {Element | null} start @param {(element: Element) => unknown} wanted */
export function closest(start, wanted) {
  let element = start;
  while (element && !wanted(element)) element = parentOf(element);
  return element;
}

/** @param {Element} ancestor @param {Element | null} element */
export function holds(ancestor, element) {
  return closest(element, (candidate) => candidate === ancestor) !== null;
}

/** @param {number} x @param {number} y */
export function elementAt(x, y) {
  let element = page.elementFromPoint(x, y);
  while (element) {
    const inner = plain(element).shadowRoot?.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}

export function focusedElement() {
  let element = page.activeElement;
  while (element && plain(element).shadowRoot?.activeElement) element = element.shadowRoot?.activeElement ?? null;
  return element;
}

/** @param {Element} element */
export function shownText(element) {
  // biome-ignore lint/performance/useDomNodeTextContent: text that is not drawn must be left out.
  return tidy(/** @type {HTMLElement} */ (plain(element)).innerText);
}
