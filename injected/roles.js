// What kind of control an element is, and what state it is in.

import { showsSignOfListener } from "./clickable.js";
import { attribute, closest, focusedElement, is, page, parentOf, plain, tagOf, within } from "./safe_dom.js";
import { validationMessage } from "./validation.js";

const WIDGET_ROLES = new Set(
  `button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio treeitem textbox searchbox
  combobox slider spinbutton`.split(/\s+/),
);
const CONTAINER_ROLES = new Set("dialog alertdialog listbox menu tree grid list main navigation region".split(" "));

/** @type {Record<string, string>} */
const ROLE_BY_TYPE = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  file: "button",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  search: "searchbox",
};

/** @param {Element} element */
function statedRole(element) {
  return attribute(element, "role").trim().toLowerCase().split(" ")[0] ?? "";
}

/** @param {Element} element */
export function isEditor(element) {
  const editable = (/** @type {Element | null} */ node) =>
    node instanceof HTMLElement && node.isContentEditable === true;
  if (page.designMode === "on") return element === page.body;
  return editable(element) && !editable(parentOf(element));
}

/**
 * The role of an element whose markup says that it is a control.
 * @param {Element} element
 * @returns {string | undefined}
 */
export function controlRole(element) {
  const stated = statedRole(element);
  if (WIDGET_ROLES.has(stated)) return stated;
  if (element instanceof HTMLInputElement) return ROLE_BY_TYPE[element.type] ?? "textbox";
  if (element instanceof HTMLSelectElement) return isListBox(element) ? "listbox" : "combobox";
  const tag = tagOf(element);
  if (tag === "button" || tag === "summary") return "button";
  if ((tag === "a" || tag === "area") && is(element, "[*|href]")) return "link";
  if (tag === "option") return "option";
  return tag === "textarea" || isEditor(element) ? "textbox" : undefined;
}

/** @param {HTMLSelectElement} select */
export function isListBox(select) {
  return select.multiple || select.size > 1;
}

/**
 * For an element whose markup does not say that it is a control.
 * @param {Element} element @param {boolean} pointerBegins
 */
export function looksClickable(element, pointerBegins) {
  if (is(element, "html, body, form") || (element instanceof HTMLLabelElement && element.control)) return false;
  return pointerBegins || showsSignOfListener(element);
}

/** @param {Element} element */
export function containerRole(element) {
  const role = statedRole(element) || tagOf(element);
  return CONTAINER_ROLES.has(role) ? role : "region";
}

/**
 * The control that a click on this element works, if any.
 * @param {Element | null} element
 */
export function workedControl(element) {
  const found = closest(element, (node) => controlRole(node) || (node instanceof HTMLLabelElement && node.control));
  return found instanceof HTMLLabelElement && found.control ? found.control : found;
}

/** @param {Element} element */
export function isDisabled(element) {
  return is(element, ":disabled") || closest(element, (node) => is(node, "[aria-disabled=true], [inert]")) !== null;
}

/** @param {Element} element @returns {element is HTMLButtonElement | HTMLInputElement} */
export function isSubmitter(element) {
  const button = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return button && element.form !== null && ["submit", "image"].includes(element.type);
}

/** @param {Element} element */
export function checkedState(element) {
  if (element instanceof HTMLInputElement && ["checkbox", "radio"].includes(element.type)) return element.checked;
  const stated = attribute(element, "aria-checked") || attribute(element, "aria-pressed");
  return stated ? stated === "true" : undefined;
}

const MENUS = "nav, ul, ol, [role=navigation], [role=tablist]";
const CURRENT = ":is(.active, .current, .selected, .is-active)";
const CURRENT_LINK = `a${CURRENT}, li${CURRENT} > a`;

/** @type {[string, string][]} */
const STATE_SELECTORS = [
  ["disabled", ":disabled, [aria-disabled=true]"],
  ["required", ":required, [aria-required=true]"],
  ["readonly", "input[readonly], textarea[readonly], [aria-readonly=true]"],
  ["invalid", ":user-invalid, [aria-invalid=true]"],
  ["expanded", "[aria-expanded=true], details[open] > summary"],
  ["collapsed", "[aria-expanded=false], details:not([open]) > summary"],
  ["selected", "[aria-selected=true], [aria-current]:not([aria-current=false]), option:checked"],
  ["pressed", "[aria-pressed=true]"],
  ["current", "[aria-current]:not([aria-current=false])"],
];
const ANY_STATE = STATE_SELECTORS.map(([, selector]) => selector).join();

/** Some sites mark every enabled item as "active", so it must be the only one. @param {Element} element */
function isStyledAsCurrent(element) {
  const menu = is(element, CURRENT_LINK) && plain(element).closest(MENUS);
  return Boolean(menu) && within(/** @type {Element} */ (menu), CURRENT_LINK).length === 1;
}

/** @param {Element} element */
export function statesOf(element) {
  const stated = is(element, ANY_STATE) ? STATE_SELECTORS.filter(([, selector]) => is(element, selector)) : [];
  const states = stated.map(([state]) => state);
  if (!states.includes("current") && isStyledAsCurrent(element)) states.push("current");
  if (element === focusedElement()) states.push("focused");
  if (validationMessage(element) && !states.includes("invalid")) states.push("invalid");
  if (isSubmitter(element)) states.push("submits");
  return states;
}
