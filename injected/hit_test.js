// Finds the point at which native input will reach a target, and checks that it is still the one that was permitted.

import { labelsOf } from "./accessible_names.js";
import { boxOf, rowsOf, textRows } from "./element_geometry.js";
import { fingerprint, intendedElement } from "./element_info.js";
import { targetOf } from "./element_keys.js";
import { Failure } from "./failure.js";
import { frameViewport } from "./frame_content.js";
import { isGuessed } from "./nested_controls.js";
import { hidesBehindLabel } from "./page_walk.js";
import { centreOf, common, encloses, heightOf, isEmpty, NOWHERE, toRect, viewportBox, widthOf } from "./rects.js";
import { isDisabled, workedControl } from "./roles.js";
import { closest, elementAt, holds, is, parentOf, plain } from "./safe_dom.js";

/** @import { Box, Point, Rect } from "./rects.js" */
/** @import { Aim, AimThroughFrame, MapIntoFrame, MapOutOfFrame, Outline, PermittedElement } from "./orders.js" */
/** @import { Target } from "./element_keys.js" */

/** @type {Point[]} */
const SPOTS = [0.5, 0.25, 0.75, 0.06, 0.94].flatMap((down) =>
  [0.5, 0.25, 0.75, 0.06, 0.94].map((across) => /** @type {Point} */ ([across, down])),
);

/** @param {PermittedElement} permitted */
export function permittedTarget({ key, identity, contents }) {
  const target = targetOf(key);
  const now = fingerprint(target);
  if (now.identity !== identity) throw new Failure("changed");
  if (contents !== null && now.contents !== contents) throw new Failure("lapsed");
  if (isDisabled(workedControl(intendedElement(target)) ?? target.element)) throw new Failure("disabled");
  return target;
}

/**
 * Whether input that lands on `hit` works the target and nothing else.
 * @param {Target} target @param {Element | null} hit
 */
export function reaches(target, hit) {
  const intended = intendedElement(target);
  const control = workedControl(intended);
  if (!hit || workedControl(hit) !== control) return false;
  if (control) return true;
  const listener = (/** @type {Element} */ start) => closest(start, (node) => is(node, "[onclick], iframe, frame"));
  const beneath = holds(hit, intended) && getComputedStyle(intended).pointerEvents === "none";
  return (holds(intended, hit) || beneath) && listener(hit) === listener(intended);
}

/** @param {Target} target @returns {Box[]} */
function boxesOf(target) {
  const intended = intendedElement(target);
  const piece = target.entry?.line?.pieces.find(({ scope }) => scope.element === intended);
  if (piece) return textRows(piece.node, piece.start, piece.end);
  const own = hidesBehindLabel(intended) ? [] : [intended];
  const parts = [...own, ...labelsOf(intended), ...[...plain(intended).children].slice(0, 4)];
  const boxes = parts.flatMap(rowsOf);
  // The middle of a guessed area may be another part of it than the one that it is named after.
  const { entry } = target;
  // A bare wrapper's middle may be its icon's margin, and a click on the icon reaches the wrapper too.
  if (entry && isGuessed(entry) && !entry.slices.length) {
    const drawn = [...plain(intended).children].map(boxOf).filter((box) => !isEmpty(box));
    if (drawn.length === 1) return [...drawn, ...boxes];
  }
  const name = entry && isGuessed(entry) && entry.slices[0]?.[0].pieces.find(({ scope }) => scope.owner === entry);
  return name && name.end <= name.node.length ? [...textRows(name.node, name.start, name.end), ...boxes] : boxes;
}

/** @param {Target} target @param {(hit: Element | null) => boolean} fits @returns {Point | undefined} */
function openSpot(target, fits) {
  for (const box of boxesOf(target).slice(0, 12)) {
    const shown = common(box, viewportBox());
    for (const [across, down] of isEmpty(shown) ? [] : SPOTS) {
      /** @type {Point} */
      const point = [Math.floor(shown.left + across * widthOf(shown)), Math.floor(shown.top + down * heightOf(shown))];
      if (fits(elementAt(...point))) return point;
    }
  }
  return undefined;
}

/** @param {Element} element @param {ScrollLogicalPosition} block */
function bringIntoView(element, block) {
  const shown = hidesBehindLabel(element) ? (labelsOf(element)[0] ?? element) : element;
  plain(shown).scrollIntoView({ block, inline: "nearest", behavior: "instant" });
}

/**
 * A field's own decorations, such as a floating label, lie over it without covering it.
 * @param {Element} field @param {Element | null} hit
 */
function decorates(field, hit) {
  const wrapper = parentOf(field);
  return (
    hit !== null &&
    wrapper !== null &&
    heightOf(boxOf(wrapper)) < 3 * heightOf(boxOf(field)) + 8 &&
    holds(wrapper, hit) &&
    heightOf(boxOf(hit)) <= heightOf(boxOf(wrapper))
  );
}

/**
 * Scrolls only where it must: scrolling closes many menus.
 * @param {Target} target @param {boolean} byKeyboard
 * @returns {Point}
 */
export function exposedPoint(target, byKeyboard = false) {
  const intended = intendedElement(target);
  const fits = (/** @type {Element | null} */ hit) =>
    reaches(target, hit) ||
    (is(intended, "option") && hit === intended.closest("select")) ||
    (byKeyboard && decorates(intended, hit));
  for (const block of /** @type {const} */ ([undefined, "center", "end", "start"])) {
    if (block) bringIntoView(intended, block);
    const point = openSpot(target, fits);
    if (point) return point;
  }
  throw new Failure(
    boxesOf(target).every(isEmpty) || getComputedStyle(intended).visibility !== "visible" ? "hidden" : "covered",
  );
}

/** @param {Aim} order a `point` is one that vision chose */
export function aim({ permitted, point, byKeyboard }) {
  const target = permittedTarget(permitted);
  if (point && elementAt(...point) !== target.element) throw new Failure("changed");
  return point ?? exposedPoint(target, byKeyboard);
}

/**
 * Carries a point out of a child frame, which must be uncovered there.
 * @param {AimThroughFrame} order
 */
export function aimThroughFrame({ key, point: [x, y] }) {
  const frame = /** @type {HTMLElement} */ (targetOf(key).element);
  /** @returns {Point} */
  const outside = () => {
    const { inner, scale } = frameViewport(frame);
    return [inner.left + x * scale, inner.top + y * scale];
  };
  const attempts = [
    () => {},
    () => bringIntoView(frame, "center"),
    () => scrollBy({ top: outside()[1] - centreOf(viewportBox())[1], behavior: "instant" }),
  ];
  for (const attempt of attempts) {
    attempt();
    if (elementAt(...outside()) === frame) return outside();
  }
  throw new Failure("covered");
}

/**
 * Carries a point into a child frame.
 * @param {MapIntoFrame} order @returns {Point}
 */
export function pointInFrame({ key, point: [x, y] }) {
  const { inner, scale } = frameViewport(/** @type {HTMLElement} */ (targetOf(key).element));
  if (!encloses(inner, { left: x, top: y, right: x, bottom: y })) throw new Failure("changed");
  return [(x - inner.left) / scale, (y - inner.top) / scale];
}

/**
 * Where a target is drawn, to show the user.
 * @param {Outline} order
 */
export function outline({ key, reveal }) {
  const target = targetOf(key);
  const drawn = () => boxesOf(target).find((box) => !isEmpty(box)) ?? NOWHERE;
  if (reveal) bringIntoView(intendedElement(target), encloses(viewportBox(), drawn()) ? "nearest" : "center");
  return toRect(common(drawn(), viewportBox()));
}

/**
 * Carries an outline out of a child frame.
 * @param {MapOutOfFrame} order @returns {Rect}
 */
export function outOfFrame({ key, rect: [x, y, width, height] }) {
  const { inner, scale } = frameViewport(/** @type {HTMLElement} */ (targetOf(key).element));
  return [inner.left + x * scale, inner.top + y * scale, width * scale, height * scale];
}
