// Listeners cannot be seen from our world, so what can be clicked is guessed from the signs that a person goes by.

import { boxOf } from "./element_geometry.js";
import { heightOf, widthOf } from "./rects.js";
import { is, page, parentOf, plain, within } from "./safe_dom.js";

const HANDLERS = "[onclick], [ondblclick], [onmousedown], [onpointerdown], [draggable=true]";
/** Without an address, an anchor that is dressed up can only be a script's. */
const SCRIPTED_ANCHOR = "a:is([title], [class]):not([name])";
const STEPPER = /^\s*[-−–][\s\d]*\+\s*$|^\s*\+[\s\d]*[-−–]\s*$/;
const LARGEST_ICON = 48;

/** @type {WeakMap<CSSStyleSheet, {length: number, selectors: string[]}>} */
const sheetsRead = new WeakMap();
/** @type {{always: string, hovered: string} | undefined} */
let pointing;

/** @param {CSSRuleList} rules @returns {string[]} */
function pointerSelectors(rules) {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSStyleRule) return rule.style.cursor === "pointer" ? [rule.selectorText] : [];
    const applies = !(rule instanceof CSSMediaRule) || matchMedia(rule.conditionText).matches;
    return rule instanceof CSSGroupingRule && applies ? pointerSelectors(rule.cssRules) : [];
  });
}

/** @param {CSSStyleSheet} sheet */
function selectorsIn(sheet) {
  try {
    const { length } = sheet.cssRules;
    if (sheetsRead.get(sheet)?.length !== length)
      sheetsRead.set(sheet, { length, selectors: pointerSelectors(sheet.cssRules) });
  } catch {
    // Another origin's sheet cannot be read.
  }
  return sheetsRead.get(sheet)?.selectors ?? [];
}

/** Selectors for the elements that are given a pointing hand, rather than inheriting it. Kept for one reading. */
function pointerRules() {
  if (pointing) return pointing;
  queueMicrotask(() => {
    pointing = undefined;
  });
  const all = [...page.styleSheets].flatMap(selectorsIn);
  const hovered = all.filter((selector) => selector.includes(":hover"));
  // `:is` skips a selector that it cannot parse.
  const any = (/** @type {string[]} */ selectors) => `:is(${selectors.join().replaceAll(":hover", ":not(:root)")})`;
  pointing = { always: any(all), hovered: any(hovered) };
  return pointing;
}

/** @param {Element} element */
function isIcon(element) {
  const box = boxOf(element);
  return Math.max(widthOf(box), heightOf(box)) <= LARGEST_ICON && !plain(element).textContent?.trim();
}

/**
 * The minus or the plus on either side of a quantity.
 * @param {Element} element
 */
function steps(element) {
  if (plain(element).childElementCount || !/^\s*[-−–+]\s*$/.test(plain(element).textContent ?? "")) return false;
  return !is(element, "td, th, pre *, code *") && STEPPER.test(plain(parentOf(element) ?? element).textContent ?? "");
}

/** @param {Element} element */
export function showsSignOfListener(element) {
  if (is(element, `${HANDLERS}, ${SCRIPTED_ANCHOR}`) || is(element, pointerRules().hovered) || steps(element))
    return true;
  return is(element, "[tabindex='0']") && isIcon(element);
}

/**
 * The icons in a clickable row or card that have a sign of their own, such as its star or its bin.
 * @param {Element} area
 */
export function iconsIn(area) {
  const icons = within(area, `${HANDLERS}, [style*=pointer], ${pointerRules().always}`).filter(isIcon);
  return icons.filter((icon) => !icons.some((outer) => outer !== icon && plain(outer).contains(icon)));
}
