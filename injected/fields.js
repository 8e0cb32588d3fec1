// Fields: what they hold, and what their markup says they are for.

import { chosenText, offeredTexts, optionGroups } from "./options.js";
import { checkedState, controlRole, isEditor } from "./roles.js";
import { attribute, closest, is } from "./safe_dom.js";
import { tidy } from "./tidy_text.js";
import { validationMessage } from "./validation.js";

/** @import { Field } from "./orders.js" */

export const LONGEST_VALUE = 100_000;
export const SEARCH_AREA = "search, [role=search]";

/**
 * A password stays one after its "show" button is pressed.
 * @type {WeakSet<Node>}
 */
export const onceConcealed = new WeakSet();

/** @param {Element} element @returns {Field["kind"] | undefined} */
export function fieldKind(element) {
  if (element instanceof HTMLSelectElement) return "select";
  if (element instanceof HTMLTextAreaElement || isEditor(element)) return "text";
  const role = controlRole(element) ?? "";
  if (element instanceof HTMLInputElement) {
    if (["button", "submit", "reset", "image"].includes(element.type)) return undefined;
    if (element.type === "file") return "file";
    return element.type === "range" ? "slider" : checkedState(element) === undefined ? "text" : "toggle";
  }
  if (role === "slider") return "slider";
  return /checkbox|radio|switch/.test(role) ? "toggle" : undefined;
}

/** @param {Element} element */
export function heldText(element) {
  if (element instanceof HTMLSelectElement) return chosenText(element);
  if (element instanceof HTMLInputElement && element.files)
    return Array.from(element.files, (file) => file.name).join(", ");
  if (fieldKind(element) === "toggle") return "";
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
  if (!isEditor(element)) return attribute(element, "aria-valuenow");
  // biome-ignore lint/performance/useDomNodeTextContent: the value is the text as drawn, line breaks included
  return /** @type {HTMLElement} */ (element).innerText.trim();
}

/** @param {Element} element @returns {Field | undefined} */
export function describeField(element) {
  const kind = fieldKind(element);
  if (!kind) return undefined;
  const { type = "", maxLength = -1, validity } = /** @type {Partial<HTMLInputElement>} */ (element);
  const dotted = getComputedStyle(element).getPropertyValue("-webkit-text-security") !== "none";
  if (type === "password" || dotted) onceConcealed.add(element);
  const searches = is(element, "[type=search], [role=searchbox]") || closest(element, (node) => is(node, SEARCH_AREA));
  return {
    kind,
    inputType: isEditor(element) ? "editor" : element instanceof HTMLSelectElement ? "" : type,
    autocomplete: tidy(attribute(element, "autocomplete")),
    identifiers: tidy(`${attribute(element, "name")} ${attribute(element, "id")}`),
    hint: tidy(attribute(element, "placeholder") || attribute(element, "aria-placeholder")),
    inputMode: tidy(attribute(element, "inputmode")),
    pattern: tidy(attribute(element, "pattern")),
    accept: tidy(attribute(element, "accept")),
    maxLength: maxLength >= 0 ? maxLength : undefined,
    // A half-typed number or date is drawn, though its value is empty.
    value: validity?.badInput ? "…" : heldText(element).slice(0, LONGEST_VALUE),
    options: offeredTexts(element),
    groups: optionGroups(element),
    problem: validationMessage(element),
    concealed: onceConcealed.has(element),
    search: kind === "text" && Boolean(searches),
  };
}
