// Reports what the user does by hand while a routine is recorded. Each report holds the page as it is before its own
// listeners have run, since it may be gone a moment later.

import { post } from "./channel.js";
import { examine } from "./element_info.js";
import { listedEntries, register } from "./element_keys.js";
import { fieldKind } from "./fields.js";
import { readOutline } from "./frame_content.js";
import { controlRole, isSubmitter, workedControl } from "./roles.js";
import { is } from "./safe_dom.js";

/** @import { FrameGesture, RecordGestures } from "./orders.js" */

let isOn = false;
/** @type {Element | undefined} The field that is being typed in. It is reported once the user moves on. */
let unreported;

/** @param {RecordGestures} order */
export function record({ on }) {
  isOn = on;
  unreported = undefined;
}

/** @param {FrameGesture["kind"]} kind @param {() => Element | undefined} target asked once the page has been read */
function report(kind, target) {
  const content = readOutline();
  const element = target();
  if (!element) return;
  /** @type {FrameGesture} */
  const value = { kind, content, target: examine({ key: register(element), point: null }) };
  post({ kind: "gesture", value });
}

function reportTyping() {
  const field = unreported;
  unreported = undefined;
  if (field?.isConnected) report("write", () => field);
}

/** @param {Element} field */
function onInput(field) {
  if (field !== unreported) reportTyping();
  const kind = fieldKind(field);
  if (kind === "text" || kind === "slider") unreported = field;
  else if (kind) report("write", () => field);
}

/** A field is known by what is written into it, unless a click opens its list. @param {Element} control */
function takesInput(control) {
  const opensAList = controlRole(control) === "combobox" || is(control, "[readonly]");
  return is(control, "select") || (fieldKind(control) !== undefined && !opensAList && !isImitationToggle(control));
}

/** @param {Element} control */
function isImitationToggle(control) {
  return fieldKind(control) === "toggle" && !is(control, "input");
}

/** @param {Element} hit @param {EventTarget[]} path */
function onPress(hit, path) {
  const control = workedControl(hit);
  if (control !== unreported) reportTyping();
  if (control && takesInput(control)) return;
  report("click", () => {
    const controls = listedEntries().filter((entry) => !entry.line && !entry.container && !entry.frame);
    const listed = new Set(/** @type {EventTarget[]} */ (controls.map((entry) => entry.element)));
    return /** @type {Element | undefined} */ (path.find((node) => listed.has(node)));
  });
}

/** Where Enter presses a button, that click is what is reported. @param {Element} field */
function onEnter(field) {
  if (!(field instanceof HTMLInputElement) || fieldKind(field) !== "text") return;
  reportTyping();
  if (![...(field.form?.elements ?? [])].some(isSubmitter)) report("enter", () => field);
}

/**
 * @template {keyof WindowEventMap} Type
 * @param {Type} type @param {(target: Element, event: WindowEventMap[Type]) => unknown} listener
 */
function listen(type, listener) {
  const filtered = (/** @type {WindowEventMap[Type]} */ event) => {
    const target = isOn && event.isTrusted && event.composedPath()[0];
    if (target instanceof Element) listener(target, event);
  };
  addEventListener(type, filtered, true);
}

export function watchGestures() {
  listen("input", onInput);
  listen("focusout", reportTyping);
  // A list may close at the press, before any click.
  listen("pointerdown", (hit, event) => event.button === 0 && onPress(hit, event.composedPath()));
  listen("click", (hit, event) => event.detail === 0 && onPress(hit, event.composedPath()));
  listen("keydown", (field, event) => event.key === "Enter" && !event.isComposing && onEnter(field));
}
