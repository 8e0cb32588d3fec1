// Native input lands wherever the page has put things by then. While the agent acts, this stops input that strays,
// and has the user asked before a script submits a form. Our listeners come first, since we run before the page.

import { permittedTarget, reaches } from "./aim.js";
import { holds, plain } from "./dom.js";
import { hasFocus } from "./edit.js";
import { isSearch } from "./examine.js";
import { Failure } from "./registry.js";

/** @import { Mark } from "./aim.js" */

/**
 * @typedef {object} Shield
 * @property {Mark} [mark] absent in frames where no input is expected
 * @property {boolean} maySubmit
 * @property {number} releases of buttons and keys, still to come
 * @property {number} until
 * @property {boolean} [pressed] a button went down on the target, so the rest of the click may follow
 * @property {string} [failure]
 * @property {() => void} [finish]
 */

const POINTER_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"];
const KEY_EVENTS = ["keydown", "keypress", "keyup"];
/** If the app never lowers the shield, the user gets the page back after this long. */
const LONGEST_SHIELD_MS = 5000;
/** The app knows this question, and asks it in its own words. */
const SUBMIT_QUESTION = "privis:submit";

/** @type {Shield | undefined} */
let shield;
/** No listener runs in a frame whose scripts are turned off. */
let listens = false;

function raised() {
  return shield && performance.now() < shield.until ? shield : undefined;
}

/** @param {Event} event */
function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Mark | undefined} mark @param {Event} event @returns {string | undefined} why the event must not pass */
function objection(mark, event) {
  if (!mark) return "covered";
  try {
    const target = permittedTarget(mark);
    if (event.type === "keydown") return hasFocus({ mark }) ? undefined : "unfocused";
    const [hit] = event.composedPath();
    const inList = hit instanceof HTMLSelectElement && holds(hit, target.element);
    return hit instanceof Element && (reaches(target, hit) || inList) ? undefined : "covered";
  } catch (error) {
    return error instanceof Failure ? error.message : "broken";
  }
}

/** @param {Event} event */
function screen(event) {
  const now = raised();
  if (!now || !event.isTrusted) return;
  if (event.type === "keydown" || (event.type === "pointerdown" && !now.pressed)) {
    now.failure ??= objection(now.mark, event);
    now.pressed = true;
  }
  if (now.failure) stop(event);
  if ((event.type === "keyup" || event.type === "pointerup") && --now.releases <= 0) now.finish?.();
}

/** @param {Event} event */
function askBeforeSubmitting(event) {
  const form = event.target;
  const now = raised();
  if (!now || now.maySubmit || !(form instanceof HTMLFormElement) || plain(form).method === "dialog" || isSearch(form))
    return;
  if (!confirm(SUBMIT_QUESTION)) stop(event);
}

/** `document.open()` removes listeners, so this runs again each time the shield is raised. */
export function installShield() {
  for (const type of [...POINTER_EVENTS, ...KEY_EVENTS]) addEventListener(type, screen, true);
  addEventListener("submit", askBeforeSubmitting, true);
}

/** @param {{mark?: Mark, releases: number, maySubmit: boolean}} order */
export function raiseShield(order) {
  installShield();
  const probe = new EventTarget();
  probe.addEventListener("probe", () => {
    listens = true;
  });
  probe.dispatchEvent(new Event("probe"));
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
  shield = undefined;
  lowered?.finish?.();
  if (lowered?.failure) throw new Failure(lowered.failure);
  return lowered !== undefined && !lowered.pressed && listens;
}
