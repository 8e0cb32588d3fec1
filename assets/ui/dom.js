// Builds elements. Nothing in the interface parses markup, so text from a page or a model stays text.

/** Marks that reorder the text around them, with which a page could make one value read as another. */
const DIRECTION_OVERRIDES = /[\u202a-\u202e\u2066-\u2069]/g;

const ICONS = {
  back: "M19 12H5m6-6-6 6 6 6",
  forward: "M5 12h14m-6-6 6 6-6 6",
  reload: "M19 12a7 7 0 1 1-2.3-5.2L19 9m0-5v5h-5",
  close: "M7 7l10 10M17 7 7 17",
  plus: "M12 5v14M5 12h14",
  stop: "M7 7h10v10H7z",
  shield: "M12 3l7.5 3v5.5c0 4.5-3 8-7.5 9.5-4.5-1.5-7.5-5-7.5-9.5V6zM8.5 10h7M8.5 13.5h4",
  pause: "M9 6v12M15 6v12",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  eye: "M2.5 12s3.5-6.5 9.5-6.5 9.5 6.5 9.5 6.5-3.5 6.5-9.5 6.5S2.5 12 2.5 12zM12 9.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4z",
  star: "M12 4l2.4 5.2 5.6.7-4.1 3.9 1 5.6-4.9-2.7-4.9 2.7 1-5.6L4 9.9l5.6-.7z",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  computer: "M4 5.5h16V16H4zM9 19.5h6",
  search: "M10.5 5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM15 15l4.5 4.5",
  receipt: "M6 3.5h12v17l-3-2-3 2-3-2-3 2zM9.5 8.5h5M9.5 12.5h5",
  attach: "M18.5 11.5 12 18a4.2 4.2 0 0 1-6-6l7-7a2.8 2.8 0 0 1 4 4l-7 7a1.4 1.4 0 0 1-2-2l6.5-6.5",
  pencil: "M5 19l1-4L16.5 4.5l3 3L9 18zM14.5 6.5l3 3",
  key: "M8 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM11.5 12H20v3.5M16.5 12v2.5",
  panel: "M4 5.5h16v13H4zM14.5 5.5v13",
  blocked: "M12 4.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM6.8 6.8l10.4 10.4",
  clock: "M12 4.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM12 8v4.2l2.8 1.6",
  warning: "M12 4 2.5 20h19zM12 10v5m0 2.5v.01",
};

/** A click or key that was meant for whatever stood in its place before must not press a new button. */
const ARMING_MILLIS = 600;

/** @typedef {Node | string | null | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const present = children.filter((child) => child !== null && child !== false);
  parent.replaceChildren(
    ...present.map((child) => (typeof child === "string" ? child.replace(DIRECTION_OVERRIDES, "\ufffd") : child)),
  );
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

/**
 * @param {string} look Its classes.
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(look, action, ...children) {
  const made = element("button", { type: "button", class: look }, ...children);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => void} action
 */
export function iconButton(name, label, action) {
  const made = button("icon", action, icon(name));
  made.title = label;
  made.setAttribute("aria-label", label);
  return made;
}

/** @param {HTMLButtonElement} made */
export function armed(made) {
  made.disabled = true;
  // Counted from the first frame that shows it, which a busy machine may draw late.
  requestAnimationFrame(() => setTimeout(() => made.removeAttribute("disabled"), ARMING_MILLIS));
  return made;
}

/**
 * An Enter that submits, unlike one that breaks a line, ends an input method's word or is still held down.
 * @param {KeyboardEvent} event
 */
export function isPlainEnter(event) {
  return event.key === "Enter" && !(event.shiftKey || event.isComposing || event.repeat);
}
