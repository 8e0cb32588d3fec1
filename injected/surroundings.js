// What a person sees of a control besides its name.

import { buttonFace, givenName, labelsOf, spokenText } from "./accessible_names.js";
import { boxOf } from "./element_geometry.js";
import { listedEntries } from "./element_keys.js";
import { visibleText } from "./element_list.js";
import { fieldKind } from "./fields.js";
import { isEmpty } from "./rects.js";
import { attribute, closest, holds, is, parentOf, plain, shownText, within } from "./safe_dom.js";
import { tidy } from "./tidy_text.js";

export const FIELDS = "input, select, textarea, [contenteditable]";
export const BUTTONS = "button, input:is([type=submit], [type=button], [type=image]), [role=button]";
const DIALOG = "dialog, [role$=dialog], [aria-modal=true], .modal";
/** What ends the search for a control's section, row or button. */
const REGION = `${DIALOG}, form, section, article, main, aside, nav, header, footer, [role=alert], body`;
const LIST_ITEM = "li, tr, [role=row], [role=listitem], [role=option]";
const PICTURES = "i, svg, use, img, span, mat-icon";
const SCRIPT_ATTRIBUTES =
  /^(on(click|change|input)|data-(turbo-)?method|data-action|(data-)?hx-(post|put|patch|delete)|ng-(click|change))$/;
const LINES_BEFORE = 4;
const LINES_OF_A_SECTION = 12;
const LINES_OF_A_DIALOG = 40;
/** In pixels. Text further from a control does not speak for it. */
const NEARNESS = 400;

/**
 * A dialog without the markup of one floats in the middle of the page, or over all of it.
 * @param {Element} element
 */
function dialogOf(element) {
  const floats = (/** @type {Element} */ node) => {
    const { position, zIndex, backgroundColor } = getComputedStyle(node);
    const { left, top, right, bottom } = boxOf(node);
    const [x, y] = [innerWidth / 2, innerHeight / 2];
    const isAbove = Number(zIndex) > 0 || /, 0\.\d+\)$/.test(backgroundColor);
    return position === "fixed" && isAbove && left < x && x < right && top < y && y < bottom;
  };
  const marked = closest(element, (node) => is(node, DIALOG));
  return marked ?? closest(element, (node) => floats(node) && !plain(node).querySelector("main, nav"));
}

/** @param {Element} element @param {Element | null} dialog */
function textAround(element, dialog) {
  const lines = listedEntries().filter((entry) => entry.line && !holds(element, entry.element));
  const inside = (/** @type {Element} */ area) => lines.filter((entry) => holds(area, entry.element));
  if (dialog) {
    const all = inside(dialog).slice(0, LINES_OF_A_DIALOG).map(visibleText);
    return { question: all, section: all };
  }
  const box = boxOf(element);
  const nearest = (/** @type {Element | null} */ area, /** @type {number} */ most) => {
    const placed = (area ? inside(area) : []).map((entry) => ({ entry, box: boxOf(entry.element) }));
    const near = placed.filter((line) => line.box.bottom > box.top - NEARNESS && line.box.top < box.bottom + NEARNESS);
    const before = near.filter((line) => line.box.top < box.bottom);
    const after = near.filter((line) => line.box.top >= box.bottom);
    return [...before.slice(-most), ...after.slice(0, 1)].map(({ entry }) => visibleText(entry));
  };
  const block = closest(parentOf(element), (node) => inside(node).length);
  const section = closest(block, (node) => inside(node).length > LINES_BEFORE || is(node, `${REGION}, ${LIST_ITEM}`));
  return { question: nearest(block, LINES_BEFORE), section: nearest(section, LINES_OF_A_SECTION) };
}

/**
 * For a text field, those in its own row. For a checkbox or switch, those of its form or region.
 * @param {Element} element
 */
function buttonsWith(element) {
  const kind = fieldKind(element);
  if (kind === "text") {
    const row = closest(parentOf(element), (node) => plain(node).querySelector(BUTTONS));
    return row && within(row, FIELDS).length <= 1 ? within(row, BUTTONS).slice(0, 3) : [];
  }
  const area = kind === "toggle" && closest(element, (node) => is(node, `${DIALOG}, form, main, body`));
  const follows = (/** @type {Element} */ button) =>
    !isEmpty(boxOf(button)) && boxOf(button).bottom > boxOf(element).top;
  return area
    ? within(area, BUTTONS)
        .filter((button) => !fieldKind(button) && follows(button))
        .slice(0, 4)
    : [];
}

/** @param {Element} element @param {boolean} wordless */
function iconWords(element, wordless) {
  const parts = [...(wordless ? [element] : []), ...within(element, PICTURES).slice(0, 6)];
  const named = parts.flatMap((part) => [
    ...["class", "id", "data-icon", "data-testid", "data-lucide", "data-feather", "alt"].map((name) =>
      attribute(part, name),
    ),
    ...["src", "href", "xlink:href"].map((name) =>
      is(part, "a") ? "" : attribute(part, name).slice(-60).split("/").pop(),
    ),
    isLigature(part) ? plain(part).textContent : "",
  ]);
  return tidy(
    named
      .join(" ")
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replace(/[_-]/g, " ")
      .toLowerCase(),
  );
}

/**
 * An icon font draws a word such as "close" as a picture.
 * @param {Element} element
 */
function isLigature(element) {
  return is(element, "mat-icon, [class*=material-icons], [class*=material-symbols]");
}

/** @param {Element} element */
function isWordless(element) {
  const drawn = isLigature(element) ? [element] : within(element, PICTURES).filter(isLigature);
  const text = `${shownText(element)} ${buttonFace(element)}`;
  return !/\p{L}{2}|\p{N}/u.test(drawn.reduce((rest, icon) => rest.replace(tidy(plain(icon).textContent), ""), text));
}

/**
 * An item of a list, or one of several blocks that look alike.
 * @param {Element} element
 */
function isInRow(element) {
  const hasWords = (/** @type {Element} */ node) => /\p{L}/u.test(plain(node).textContent ?? "");
  const hasTwin = (/** @type {Element} */ node) =>
    node !== element &&
    hasWords(node) &&
    [plain(node).previousElementSibling, plain(node).nextElementSibling].some(
      (other) => other?.localName === plain(node).localName && attribute(other, "class") === attribute(node, "class"),
    );
  const found = closest(element, (node) => is(node, `${REGION}, ${LIST_ITEM}`) || hasTwin(node));
  const isItem =
    found !== null && (is(found, LIST_ITEM) || (hasTwin(found) && !is(found, `${DIALOG}, form, nav, [role=alert]`)));
  return isItem && hasWords(found);
}

/** @param {Element} element @param {(element: Element) => string[]} namesOf */
export function surroundingsOf(element, namesOf) {
  const dialog = dialogOf(element);
  const wordless = isWordless(element);
  const handlers = [...plain(element).attributes].filter(({ name }) => SCRIPT_ATTRIBUTES.test(name));
  const drawn = [element, parentOf(element), ...labelsOf(element)];
  return {
    ...textAround(element, dialog),
    buttons: buttonsWith(element).flatMap(namesOf),
    icon: iconWords(element, wordless),
    script: handlers.map(({ name, value }) => `${name} ${value.slice(0, 300)}`).join(" "),
    inDialog: dialog !== null,
    inRow: isInRow(element),
    wordless,
    nameless: wordless && !(spokenText(element) || givenName(element) || attribute(element, "title")),
    isPrimary: /primary|success|danger|contained|\bcta\b/i.test(attribute(element, "class")),
    isSwitch: drawn.some((node) => node && is(node, "[role=switch], [class*=switch i], [class*=toggle i]")),
  };
}
