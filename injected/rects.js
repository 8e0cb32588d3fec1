// Rectangles in CSS pixels of this frame's viewport.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {import("./orders.js").Rect} Rect */
/** @typedef {[number, number]} Point */

/** @type {Box} */
export const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };

/** @returns {Box} */
export function viewportBox() {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

/** @param {Box} box */
export function widthOf(box) {
  return box.right - box.left;
}

/** @param {Box} box */
export function heightOf(box) {
  return box.bottom - box.top;
}

/** @param {Box} box */
export function isEmpty(box) {
  return box.right <= box.left || box.bottom <= box.top;
}

/** @param {Box} a @param {Box} b @returns {Box} */
export function common(a, b) {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  return { left, top, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

/** @param {Box} a @param {Box} b */
export function meets(a, b) {
  return Math.min(a.right, b.right) > Math.max(a.left, b.left) && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top);
}

/** @param {Box} outer @param {Box} inner */
export function encloses(outer, inner) {
  return (
    outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right && outer.bottom >= inner.bottom
  );
}

/** @param {Box} a @param {Box} b @returns {Box} */
export function union(a, b) {
  if (isEmpty(a) || isEmpty(b)) return isEmpty(a) ? b : a;
  const [left, top] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
  return { left, top, right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom) };
}

/** @param {Box} box @param {number} x @param {number} y @returns {Box} */
export function grown(box, x, y = x) {
  return { left: box.left - x, top: box.top - y, right: box.right + x, bottom: box.bottom + y };
}

/** @param {Box} box @returns {Point} */
export function centreOf(box) {
  return [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
}

/** @param {Box} a @param {Box} b */
export function sameRow(a, b) {
  return heightOf(common(a, b)) > Math.min(heightOf(a), heightOf(b)) / 2;
}

/** @param {Box} a @param {Box} b */
export function sameBox(a, b) {
  return encloses(grown(a, 0.5), b) && encloses(grown(b, 0.5), a);
}

/** @param {Box} box @returns {Rect} */
export function toRect(box) {
  const round = (/** @type {number} */ side) => Math.round(side * 10) / 10;
  return [round(box.left), round(box.top), round(widthOf(box)), round(heightOf(box))];
}

/** @param {Rect} rect @returns {Box} */
export function fromRect([left, top, width, height]) {
  return { left, top, right: left + width, bottom: top + height };
}

/** @param {Box} inner @param {Box} outer @returns {Rect} */
export function fractionsOf(inner, outer) {
  const [across, down] = [widthOf(outer), heightOf(outer)];
  const [left, top] = [(inner.left - outer.left) / across, (inner.top - outer.top) / down];
  return [left, top, widthOf(inner) / across, heightOf(inner) / down];
}

/** @param {Rect} fractions @param {Box} outer */
export function partOf([left, top, width, height], outer) {
  const [across, down] = [widthOf(outer), heightOf(outer)];
  return fromRect([outer.left + left * across, outer.top + top * down, width * across, height * down]);
}
