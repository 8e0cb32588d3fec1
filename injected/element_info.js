// What working an element would do, for the guard to judge.

import { buttonFace, givenName, iconName, spokenText } from "./accessible_names.js";
import { isPane } from "./ancestor_context.js";
import { boxOf } from "./element_geometry.js";
import { listedEntries, register, targetOf } from "./element_keys.js";
import { visibleText } from "./element_list.js";
import { describeField, fieldKind, heldText, SEARCH_AREA } from "./fields.js";
import { windowIn } from "./frame_windows.js";
import { isGuessed } from "./nested_controls.js";
import { isEmpty } from "./rects.js";
import { checkedState, controlRole, isSubmitter, workedControl } from "./roles.js";
import { attribute, closest, elementAt, focusedElement, holds, is, page, parentOf, plain, within } from "./safe_dom.js";
import { BUTTONS, FIELDS, surroundingsOf } from "./surroundings.js";
import { tidy } from "./tidy_text.js";

/** @import { Target } from "./element_keys.js" */
/** @import { Examine, Field } from "./orders.js" */

const CAPTCHA_WIDGET = ".g-recaptcha, .h-captcha, .cf-turnstile, .frc-captcha, altcha-widget";
const CAPTCHA_ANSWER = "[name$=captcha-response], [name=cf-turnstile-response]";
const MOST_ENTRIES = 500;

/**
 * The element that a click on the target is meant for. For a line, that is the text outside its links.
 * @param {Target} target
 */
export function intendedElement({ element, entry }) {
  const pieces = entry?.line?.pieces ?? [];
  return (pieces.find(({ scope }) => !scope.owner) ?? pieces[0])?.scope.element ?? element;
}

/** @param {Element} element */
function formOf(element) {
  const form = element instanceof HTMLFormElement ? element : /** @type {HTMLInputElement} */ (element).form;
  return form instanceof HTMLFormElement ? form : null;
}

/** @param {Element} element */
export function allNames(element) {
  const spoken = is(element, "html, body") || (fieldKind(element) ?? "toggle") !== "toggle" ? "" : spokenText(element);
  const listed = listedEntries().find((entry) => entry.element === element && !entry.line);
  const names = [
    listed && visibleText(listed),
    buttonFace(element),
    givenName(element),
    listed?.label,
    spoken,
    attribute(element, "title"),
  ];
  return [...new Set(names.flatMap((name) => tidy(name) || []))];
}

/**
 * A click on one part of a guessed area may work the whole, so it is judged by the whole's names too.
 * @param {Element} element
 */
function areaNames(element) {
  const areas = controlRole(element) ? [] : listedEntries().filter(isGuessed);
  return areas.flatMap((area) => (holds(area.element, element) ? allNames(area.element) : []));
}

/**
 * The fields that an action on this element would send: its form's, or else the nearest ones around it.
 * @param {Element} element
 */
function fieldsAround(element) {
  const form = formOf(element);
  const area = form
    ? null
    : closest(parentOf(element), (node) => plain(node).querySelector(FIELDS) || is(node, "dialog, [role$=dialog]"));
  const fields = form ? [...plain(form).elements] : area ? within(area, FIELDS) : [];
  return fields.filter((field) => fieldKind(field));
}

/** @param {Element} field */
function describeEntry(field) {
  const label = allNames(field)[0] || attribute(field, "placeholder") || attribute(field, "name");
  return {
    label,
    field: /** @type {Field} */ (describeField(field)),
    checked: checkedState(field),
    shown: !isEmpty(boxOf(field)),
    required: is(field, ":required"),
  };
}

/**
 * A form that only looks something up.
 * @param {HTMLFormElement} form
 */
export function isSearch(form) {
  const typed = [...plain(form).elements].filter((field) => fieldKind(field) === "text" && !is(field, "[type=hidden]"));
  if (typed.some((field) => is(field, "textarea, [type=password], [type=email], [type=tel]"))) return false;
  const marked = closest(form, (node) => is(node, SEARCH_AREA)) !== null;
  const box = typed.some((field) =>
    is(field, "[type=search], [role=searchbox], [name=q], [name=query], [name*=search i]"),
  );
  if (plain(form).method === "post") return marked && box && typed.length === 1;
  const names = [...typed, ...within(form, BUTTONS)].flatMap(allNames).join(" ");
  return marked || box || /\b(search|filter|find|suchen?|rechercher?|buscar|cerca)\b|खोज/i.test(names);
}

/**
 * The addresses at which every form of this method is a search, or only sorts or narrows a list by a choice.
 * @param {string} method
 */
export function searchAddresses(method) {
  const onlyChooses = (/** @type {HTMLFormElement} */ form) => {
    const shown = [...plain(form).elements].filter((field) => fieldKind(field) && !is(field, "[type=hidden]"));
    return method === "get" && shown.length > 0 && shown.every((field) => fieldKind(field) !== "text");
  };
  const address = (/** @type {HTMLFormElement} */ form) => plain(form).action.replace(/[?#].*/s, "");
  const forms = [...page.querySelectorAll("form")].filter((form) => plain(form).method === method);
  const others = forms.filter((form) => !isSearch(form) && !onlyChooses(form)).map(address);
  return forms.map(address).filter((one) => !others.includes(one));
}

/** @param {Element} element */
function describeForm(element) {
  const form = formOf(element);
  if (!form || plain(form).method === "dialog") return undefined;
  // Enter in a field presses the form's first submit button.
  const button = isSubmitter(element) ? element : [...plain(form).elements].find(isSubmitter);
  const overrides = (/** @type {string} */ name) => button?.hasAttribute(name);
  return {
    action: button && overrides("formaction") ? button.formAction : plain(form).action,
    search: isSearch(form) && !overrides("formmethod"),
    button: button ? allNames(button) : [],
    unsolvedCaptcha: within(form, CAPTCHA_WIDGET).some(awaitsPerson),
  };
}

/** @param {Element} widget */
function awaitsPerson(widget) {
  const answered = within(widget, CAPTCHA_ANSWER).some((answer) => heldText(answer));
  return !answered && !isEmpty(boxOf(widget)) && !is(widget, "button, input, [data-size=invisible]");
}

/**
 * What an approval covers: `identity` is where the action leads, and `contents` what it would send.
 * @param {Target} target
 */
export function fingerprint(target) {
  const element = workedControl(intendedElement(target)) ?? intendedElement(target);
  const form = formOf(element);
  const values = fieldsAround(element).map((field) => [attribute(field, "name"), heldText(field), checkedState(field)]);
  return {
    identity: JSON.stringify([
      linkOf(element),
      describeForm(element)?.action,
      form && plain(form).method,
      attribute(element, "type"),
    ]),
    contents: JSON.stringify(values),
  };
}

/** @param {Element} element */
function linkOf(element) {
  const link = closest(element, (node) => is(node, "a[*|href], area[href]"));
  return link
    ? (URL.parse(attribute(link, "href") || attribute(link, "xlink:href"), page.baseURI)?.href ?? "")
    : undefined;
}

/**
 * An element that cannot take the focus has it only on behalf of a closed shadow root or a frame.
 * @param {Element} element
 */
function hidesFocus(element) {
  const focusable =
    controlRole(element) || isPane(element) || is(element, "html, body, dialog, video, audio, [tabindex]");
  return element === focusedElement() && (!focusable || is(element, "iframe, frame"));
}

/** @param {Examine} order */
export function examine({ key, point }) {
  const known = key ?? register((point ? elementAt(...point) : focusedElement()) ?? page.documentElement);
  const target = targetOf(known);
  const intended = intendedElement(target);
  const element = workedControl(intended) ?? intended;
  const names = target.entry?.line && element === intended ? [target.entry.line.text] : allNames(element);
  return {
    key: known,
    frame: windowIn(element) !== undefined,
    origin: window.origin,
    address: location.href,
    role:
      controlRole(element) ??
      (is(element, "canvas, img, svg, svg *") ? "img" : point ? "" : (target.entry?.role ?? "text")),
    names: [...new Set([...names, ...(/\p{L}/u.test(names.join()) ? [] : [iconName(element)]), ...areaNames(element)])],
    field: describeField(element),
    link: linkOf(element),
    submits: isSubmitter(element),
    form: describeForm(element),
    entries: fieldsAround(element).slice(0, MOST_ENTRIES).map(describeEntry),
    surroundings: surroundingsOf(element, allNames),
    inCaptcha: closest(element, (node) => is(node, CAPTCHA_WIDGET) && awaitsPerson(node)) !== null,
    opaque: hidesFocus(element),
    fingerprint: fingerprint(target),
  };
}
