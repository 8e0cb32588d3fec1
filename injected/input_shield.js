// Native input lands wherever the page has put things by then. While the agent acts, this stops input that strays,
// and from then on a form's submit waits for the guard. Our listeners come first, since we run before the page.

import { notify } from "./channel.js";
import { isSearch, searchAddresses } from "./element_info.js";
import { listedElement } from "./element_keys.js";
import { Failure } from "./failure.js";
import { hasFocus, stopRepeatedChange } from "./field_edit.js";
import { permittedTarget, reaches } from "./hit_test.js";
import { controlRole } from "./roles.js";
import { holds, plain } from "./safe_dom.js";

/** @import { ActionError, PermittedElement, RaiseShield } from "./orders.js" */

/**
 * @typedef {object} ShieldProgress
 * @property {number} until
 * @property {boolean} [pressed] a button went down on the target, so the rest of the click may follow
 * @property {{hit: Element, texts: Node[], release?: Event}} [unclicked] what was pressed, until its `click` has come
 * @property {ActionError} [failure]
 * @property {() => void} [finish]
 */

/** @typedef {RaiseShield & ShieldProgress} Shield its `releases` are those still to come */

const POINTER_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"];
const HOVER_EVENTS = ["pointerover", "pointerenter", "mouseover", "mouseenter", "pointermove", "mousemove"];
const KEY_EVENTS = ["keydown", "keypress", "keyup"];
/** If the app never lowers the shield, the user gets the page back after this long. */
const LONGEST_SHIELD_MS = 5000;
/** The app knows this question, and passes it to the guard with the form's address. */
const SUBMIT_QUESTION = "privis:submit ";

/** @type {Shield | undefined} */
let shield;
/** The agent has acted in this document, and has not given it back. */
let holdsSubmits = false;
/** No listener runs in a frame whose scripts are turned off. */
let listens = false;

function raised() {
  return shield && performance.now() < shield.until ? shield : undefined;
}

/** @param {Event} event */
function stopEvent(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PermittedElement | null} permitted @param {Event} event @returns {ActionError | undefined} why the event must not pass */
function objection(permitted, event) {
  if (!permitted) return "covered";
  try {
    const target = permittedTarget(permitted);
    if (event.type === "keydown") return hasFocus({ permitted }) ? undefined : "unfocused";
    const [hit] = event.composedPath();
    const inList = hit instanceof HTMLSelectElement && holds(hit, target.element);
    return hit instanceof Element && (reaches(target, hit) || inList) ? undefined : "covered";
  } catch (error) {
    return error instanceof Failure ? error.reason : "broken";
  }
}

/**
 * A list makes room while it is dragged over, so only a change in what the place says stops the drop.
 * @param {PermittedElement} onto @returns {ActionError | undefined}
 */
function objectionToDrop(onto) {
  try {
    permittedTarget(onto);
    return undefined;
  } catch (error) {
    const hasChanged = error instanceof Failure && error.reason === "changed";
    const element = listedElement(onto.key);
    return hasChanged && element && controlRole(element) ? "changed" : undefined;
  }
}

/** @param {Event} event */
function screenInput(event) {
  const now = raised();
  if (!now || !event.isTrusted || (HOVER_EVENTS.includes(event.type) && !now.hovers)) return;
  const begins = now.hovers ? HOVER_EVENTS.includes(event.type) : event.type === "pointerdown";
  if (event.type === "keydown" || (begins && !now.pressed)) {
    now.failure ??= objection(now.permitted, event);
    now.pressed = true;
  }
  if (event.type === "pointerup")
    now.failure ??= now.onto ? objectionToDrop(now.onto) : now.permitted ? undefined : "covered";
  if (now.failure) stopEvent(event);
  else if (!now.onto) followClick(now, event);
  const ends = now.hovers ? ["pointermove"] : ["keyup", "pointerup"];
  if (ends.includes(event.type) && --now.releases <= 0) now.finish?.();
}

/** @param {Shield} now @param {Event} event */
function followClick(now, event) {
  const [hit] = event.composedPath();
  if (event.type === "pointerdown" && hit instanceof Element)
    now.unclicked = { hit, texts: [...plain(hit).childNodes].filter((node) => node instanceof Text) };
  else if (event.type === "pointerup" && now.unclicked && now.unclicked.hit === hit) now.unclicked.release = event;
  else if (event.type === "click") now.unclicked = undefined;
}

/**
 * An engine may drop a click when the text under the pointer is replaced between press and release, as a countdown's is.
 * @param {Shield} now
 */
function supplyDroppedClick({ unclicked, failure }) {
  if (!failure && unclicked?.release && unclicked.texts.some((text) => !text.isConnected))
    plain(unclicked.hit).dispatchEvent(new MouseEvent("click", unclicked.release));
}

/** @param {Event} event */
function askBeforeSubmitting(event) {
  const form = event.target;
  const now = raised();
  if ((now ? now.maySubmit : !holdsSubmits) || !(form instanceof HTMLFormElement)) return;
  if (plain(form).method === "dialog" || isSearch(form)) return;
  if (!confirm(SUBMIT_QUESTION + plain(form).action)) stopEvent(event);
}

/**
 * Told beforehand, since an engine may take no questions once the form is on its way.
 * @param {Event} event
 */
function describeSentForm({ target }) {
  if (!(target instanceof HTMLFormElement)) return;
  const { action, method, target: name } = plain(target);
  const [address, hasTarget] = [action.replace(/[?#].*/s, ""), !/^(_self|_top|_parent|_blank|)$/i.test(name)];
  notify({
    type: "formSent",
    address,
    isPost: method === "post",
    hasTarget,
    isSearch: searchAddresses(method).includes(address),
  });
}

export function releaseSubmits() {
  holdsSubmits = false;
}

/** `document.open()` removes listeners, so this runs again each time the shield is raised. */
export function installShield() {
  for (const type of [...POINTER_EVENTS, ...HOVER_EVENTS, ...KEY_EVENTS]) addEventListener(type, screenInput, true);
  addEventListener("submit", askBeforeSubmitting, true);
  addEventListener("change", stopRepeatedChange, true);
  addEventListener("formdata", describeSentForm, true);
}

/** @param {RaiseShield} order */
export function raiseShield(order) {
  installShield();
  const probe = new EventTarget();
  probe.addEventListener("probe", () => {
    listens = true;
  });
  probe.dispatchEvent(new Event("probe"));
  holdsSubmits ||= order.permitted !== null || window === window.parent;
  shield = { ...order, until: performance.now() + LONGEST_SHIELD_MS };
}

/** Returns once the input has arrived. */
export async function awaitInput() {
  const now = shield;
  if (now && now.releases > 0) {
    await new Promise((resolve) => {
      now.finish = () => resolve(undefined);
    });
  }
}

/** @returns {boolean} whether the input has missed this frame, though its listeners work */
export function lowerShield() {
  const lowered = shield;
  if (lowered) supplyDroppedClick(lowered);
  shield = undefined;
  lowered?.finish?.();
  if (lowered?.failure) throw new Failure(lowered.failure);
  return lowered !== undefined && !lowered.pressed && listens;
}
