// Changing what a field holds, where native input cannot do it or could stray.

import { intendedElement } from "./element_info.js";
import { targetOf } from "./element_keys.js";
import { Failure } from "./failure.js";
import { fieldKind, heldText } from "./fields.js";
import { exposedPoint, permittedTarget } from "./hit_test.js";
import { optionTexts } from "./options.js";
import { checkedState, workedControl } from "./roles.js";
import { attribute, elementAt, focusedElement, is, page, plain } from "./safe_dom.js";

/** @import { BeginTyping, Choose, DragAndDrop, EndTyping, FocusElement, FocusFrame, HasFocus, InsertText, PermittedElement, ReadBack } from "./orders.js" */

/** Fields that are drawn as widgets of several parts, and take no text. */
const SET_WHOLE =
  "input:is([type=date], [type=time], [type=datetime-local], [type=month], [type=week], [type=color], [type=range])";
const SUGGESTS = "[role=combobox], [aria-autocomplete], [aria-controls], [aria-owns], .ui-autocomplete-input";

/** @type {WeakMap<Element, string>} */
const announcedValues = new WeakMap();

/** @param {import("./element_keys.js").Target} target */
export function controlOf(target) {
  return /** @type {HTMLElement} */ (workedControl(intendedElement(target)) ?? intendedElement(target));
}

/** @param {Element} element @param {string[]} types */
function announce(element, ...types) {
  for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
}

/** @param {HasFocus} order */
export function hasFocus({ permitted }) {
  return controlOf(permittedTarget(permitted)) === (focusedElement() ?? page.documentElement);
}

/** @param {FocusElement} order */
export function focus({ permitted }) {
  const element = controlOf(permittedTarget(permitted));
  if (focusedElement() !== element) plain(element).focus({ preventScroll: true });
  // The page's focus handlers have run by now, and may have moved the focus or changed the field.
  permittedTarget(permitted);
  if (element !== focusedElement()) throw new Failure("unfocused");
}

/** @param {FocusFrame} order */
export function focusFrame({ key }) {
  /** @type {HTMLElement} */ (targetOf(key).element).focus({ preventScroll: true });
}

/**
 * Focuses a field and selects its content, so that what comes next replaces it.
 * @param {BeginTyping} order
 */
export function beginTyping({ permitted }) {
  const field = controlOf(permittedTarget(permitted));
  if (fieldKind(field) !== "text" && !is(field, SET_WHOLE)) throw new Failure("notEditable");
  focus({ permitted });
  targetOf(permitted.key).isBeingTyped = true;
  // To foil autofill, some fields are read-only until they have the focus.
  if (is(field, "[readonly], [aria-readonly=true]")) throw new Failure("readOnly");
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  else getSelection()?.selectAllChildren(field);
  return { takesKeys: !is(field, SET_WHOLE), suggests: is(field, SUGGESTS) };
}

/**
 * Checks the focus and writes in one turn of the event loop, so that the text cannot reach another frame.
 * @param {InsertText} order
 */
export function insertText({ permitted, text }) {
  beginTyping({ permitted });
  const field = controlOf(targetOf(permitted.key));
  if (field instanceof HTMLInputElement && is(field, SET_WHOLE)) {
    const before = field.value;
    field.value = text;
    if (text && !field.value) {
      field.value = before;
      throw new Failure("badFormat");
    }
    announce(field, "input", "change");
  } else if (text)
    page.execCommand("insertText", false, field instanceof HTMLInputElement ? text.replace(/[\r\n]+/g, " ") : text);
  else if (heldText(field)) page.execCommand("delete");
}

/**
 * The focus stays for suggestions and Enter, so the `change` that leaving the field would bring is sent now.
 * @param {EndTyping} order
 */
export function endTyping({ key }) {
  const field = controlOf(targetOf(key));
  const native = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (!native || is(field, `${SET_WHOLE}, ${SUGGESTS}`)) return;
  // In some engines, a value that a script has set brings no second `change` when the field is left.
  const { value } = field;
  field.value = value ? "" : "0";
  field.value = value;
  announcedValues.set(field, value);
  announce(field, "change");
}

/**
 * In the others it does, and a page would act twice.
 * @param {Event} event
 */
export function stopRepeatedChange(event) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (!event.isTrusted) return;
  if (announcedValues.has(field) && announcedValues.get(field) === field.value) event.stopImmediatePropagation();
  announcedValues.delete(field);
}

/** @param {ReadBack} order */
export function readBack({ key }) {
  const field = controlOf(targetOf(key));
  return { value: heldText(field), checked: checkedState(field), native: field instanceof HTMLInputElement };
}

/** @param {Choose} order */
export function choose({ permitted, index, text }) {
  const select = controlOf(permittedTarget(permitted));
  const option = select instanceof HTMLSelectElement && optionTexts(select)[index] === text && select.options[index];
  if (!option) throw new Failure("changed");
  if (is(option, ":disabled")) throw new Failure("disabled");
  select.focus({ preventScroll: true });
  option.selected = true;
  announce(select, "input", "change");
  if (option.isConnected && !option.selected) throw new Failure("noEffect");
}

/**
 * Native input would start the desktop's own drag, which follows the real pointer.
 * @param {DragAndDrop} order
 * @returns {boolean} false where the page drags by mouse events instead
 */
export function dragAndDrop({ permitted, onto }) {
  const target = permittedTarget(permitted);
  const source = intendedElement(target).closest("[draggable=true]");
  if (!source || attribute(source, "draggable") !== "true") return false;
  const dataTransfer = new DataTransfer();
  /** @param {Element} element @param {string} type @param {[number, number]} point */
  const fire = (element, type, [clientX, clientY]) =>
    plain(element).dispatchEvent(
      new DragEvent(type, { bubbles: true, cancelable: true, composed: true, dataTransfer, clientX, clientY }),
    );
  const from = exposedPoint(target);
  if (!fire(source, "dragstart", from)) throw new Failure("noEffect");
  const to = exposedPoint(permittedTarget(onto));
  const zone = elementAt(...to) ?? source;
  fire(zone, "dragenter", to);
  const accepted = !fire(zone, "dragover", to);
  if (accepted) fire(zone, "drop", to);
  fire(source, "dragend", to);
  if (!accepted) throw new Failure("noEffect");
  return true;
}
