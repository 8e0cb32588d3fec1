// Notices a password that the user types and sends, and fills in a saved one at their command.

import { notify } from "./channel.js";
import { boxOf } from "./element_geometry.js";
import { allNames } from "./element_info.js";
import { Failure } from "./failure.js";
import { onceConcealed } from "./fields.js";
import { centreOf, heightOf, widthOf } from "./rects.js";
import { isSubmitter } from "./roles.js";
import { attribute, closest, elementAt, focusedElement, is, page, parentOf, plain } from "./safe_dom.js";

/** @import { FillSignIn } from "./orders.js" */

const ONE_TIME = /otp|one.?time|cvv|cvc|captcha|security.?code|ओटीपी/i;
const SIGNS_IN = /log.?[io]n|sign.?(in|on|up)|submit|continue|next|proceed|save|change|register|लॉग|साइन|जारी/i;
const USERNAME_TYPES = ["text", "email", "tel", "number"];
const LONGEST_VALUE = 1000;
const [NARROWEST, LOWEST, FAINTEST] = [30, 10, 0.5];

/** @type {Map<HTMLInputElement, string>} As they were typed, since many banks scramble a password before they send it. */
const typed = new Map();

/** @param {ParentNode} root @returns {HTMLInputElement[]} */
function inputsIn(root) {
  return [...root.querySelectorAll("*")].flatMap((element) => {
    const { shadowRoot } = plain(element);
    return element instanceof HTMLInputElement ? [element] : shadowRoot ? inputsIn(shadowRoot) : [];
  });
}

/** @param {HTMLInputElement} field */
function isOneTime(field) {
  const hints = ["autocomplete", "name", "id", "placeholder"].map((name) => attribute(field, name));
  return ONE_TIME.test([...hints, ...allNames(field)].join(" "));
}

/** @param {HTMLInputElement} password @param {(field: HTMLInputElement) => boolean} fits */
function usernameFor(password, fits) {
  const all = inputsIn(page).filter((field) => field.form === password.form);
  const named = all.find((field) => is(field, "[autocomplete~=username]:not([type=password])") && fits(field));
  const isText = (/** @type {HTMLInputElement} */ field) =>
    USERNAME_TYPES.includes(field.type) && !onceConcealed.has(field) && !isOneTime(field);
  return named ?? all.slice(0, all.indexOf(password)).findLast((field) => isText(field) && fits(field));
}

/** @param {Element} field */
function noteTyping(field) {
  if (!(field instanceof HTMLInputElement) || (field.type !== "password" && !typed.has(field))) return;
  onceConcealed.add(field);
  if (!isOneTime(field)) typed.set(field, field.value);
}

function reportSignIn() {
  // Where a password is being changed, the last is the new one.
  const [field, password] = [...typed].findLast(([field, value]) => value && field.isConnected) ?? [];
  if (!field || !password || password.length > LONGEST_VALUE) return;
  const username = usernameFor(field, ({ value }) => value !== "")?.value.trim() ?? "";
  typed.clear();
  notify({ type: "signIn", origin: window.origin, username: username.slice(0, LONGEST_VALUE), password });
}

/** @param {Element} hit */
function signsIn(hit) {
  const control = closest(hit, (node) => is(node, "button, input[type], a, [role=button], [onclick]"));
  if (!control || is(control, "input:not([type=submit], [type=button], [type=image])")) return false;
  return isSubmitter(control) || SIGNS_IN.test(allNames(control).join(" "));
}

export function watchSignIns() {
  /** @param {string} type @param {(target: Element, event: Event) => unknown} listener */
  const listen = (type, listener) => {
    const filtered = (/** @type {Event} */ event) => {
      const [target] = event.composedPath();
      if (event.isTrusted && target instanceof Element) listener(target, event);
    };
    addEventListener(type, filtered, true);
  };
  listen("input", noteTyping);
  listen("submit", reportSignIn);
  listen("click", (hit) => typed.size > 0 && signsIn(hit) && reportSignIn());
  listen("keydown", (_, event) => event instanceof KeyboardEvent && event.key === "Enter" && reportSignIn());
}

/** Whether a person would see it, once it has been scrolled to. @param {Element} element */
function isInPlainSight(element) {
  let opacity = 1;
  for (let node = /** @type {Element | null} */ (element); node; node = parentOf(node)) {
    const style = element.ownerDocument.defaultView?.getComputedStyle(node);
    opacity *=
      /opacity|url/.test(style?.filter ?? "") || /url|gradient/.test(style?.maskImage ?? "")
        ? 0
        : Number(style?.opacity);
  }
  if (!(opacity >= FAINTEST) || widthOf(boxOf(element)) < NARROWEST || heightOf(boxOf(element)) < LOWEST) return false;
  if (element.ownerDocument !== document)
    return element.ownerDocument.elementFromPoint(...centreOf(boxOf(element))) === element;
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const hit = elementAt(...centreOf(boxOf(element)));
  // Its own label may float over it.
  return (
    hit === element || closest(hit, (node) => node instanceof HTMLLabelElement && node.control === element) !== null
  );
}

/** A frame of another origin has no `frameElement`. @param {Window} view @returns {boolean} */
function isAmongItsOwn(view) {
  return (
    view === view.top || (view.frameElement !== null && isInPlainSight(view.frameElement) && isAmongItsOwn(view.parent))
  );
}

/** A site may ask for the name on one page, and for the password on the next. */
function signInFields() {
  const isUsable = (/** @type {HTMLInputElement} */ field) => !field.disabled && isInPlainSight(field);
  const all = inputsIn(page);
  const passwords = all.filter((field) => field.type === "password" && !isOneTime(field) && isUsable(field));
  const password =
    passwords.find((field) => field === focusedElement()) ??
    passwords.find((field) => !is(field, "[autocomplete~=new-password]")) ??
    // Banks say "new-password" to keep a browser's filling away.
    (passwords.length === 1 ? passwords[0] : undefined);
  const isName = (/** @type {HTMLInputElement} */ field) =>
    USERNAME_TYPES.includes(field.type) && (field === focusedElement() || is(field, "[autocomplete~=username]"));
  const username = password ? usernameFor(password, isUsable) : all.find((field) => isName(field) && isUsable(field));
  const field = password ?? username;
  return field && isAmongItsOwn(window) ? { password, username, destination: destinationOf(field.form) } : undefined;
}

/** Any that is not the page's own, if a button has one. @param {HTMLFormElement | null} form */
function destinationOf(form) {
  if (!form) return "";
  const buttons = [...plain(form).elements].filter((one) => isSubmitter(one) && one.hasAttribute("formaction"));
  const all = [plain(form).action, ...buttons.map((one) => /** @type {HTMLButtonElement} */ (one).formAction)];
  return all.find((address) => address.startsWith("http") && URL.parse(address)?.origin !== window.origin) ?? "";
}

export function findSignIn() {
  const fields = signInFields();
  return fields ? { origin: window.origin, destination: fields.destination } : null;
}

/** @param {HTMLInputElement} field @param {string} text @param {string[]} types */
function write(field, text, types) {
  field.focus({ preventScroll: true });
  field.select();
  // The page's handlers have run, and may have moved the focus or hidden the field.
  if (focusedElement() !== field || !types.includes(field.type) || !isInPlainSight(field)) throw new Failure("changed");
  page.execCommand("insertText", false, text);
  for (const type of ["keydown", "keyup"])
    field.dispatchEvent(new KeyboardEvent(type, { bubbles: true, composed: true }));
}

/** @param {FillSignIn} order */
export function fillSignIn({ origin, destination, username, password }) {
  const fields = signInFields();
  if (origin !== window.origin || fields?.destination !== destination) throw new Failure("changed");
  if (fields.username && username) write(fields.username, username, USERNAME_TYPES);
  if (fields.password) write(fields.password, password, ["password"]);
}
