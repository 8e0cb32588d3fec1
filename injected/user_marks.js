// Ties an area that the user marks to the elements in it, so that the mark follows them through scrolling, zoom and
// later visits. In the shape of `src/page/user_marks.rs`.

import { boxOf, contentBox, textBox } from "./element_geometry.js";
import { Failure } from "./failure.js";
import { common, encloses, fractionsOf, fromRect, grown, heightOf, isEmpty, partOf, toRect, widthOf } from "./rects.js";
import { attribute, childrenOf, closest, is, page, parentOf, tagOf } from "./safe_dom.js";

/** @import { Box, Rect } from "./rects.js" */
/** @import { Anchor, FindAnchors } from "./orders.js" */

const MOST_ANCHORS = 500;
/** An area takes in what it misses by this many pixels, and leaves out what it grazes by as many. */
const SLACK = 3;
const DRAWS_ITSELF = "img, canvas, video, svg, iframe, frame, object, embed, input, textarea, select";
/** An id with a figure or a colon in it is often made anew at each visit. */
const LASTING_ID = /^[a-z][a-z_-]*$/i;

/** @param {Element} parent @param {string} tag */
function childrenNamed(parent, tag) {
  return Array.from(childrenOf(parent)).filter((child) => child instanceof Element && tagOf(child) === tag);
}

/** @param {Element} element @returns {string[]} */
function pathTo(element) {
  const [id, parent, tag] = [attribute(element, "id"), parentOf(element), tagOf(element)];
  if (LASTING_ID.test(id) && page.getElementById(id) === element) return [`#${id}`];
  return parent ? [...pathTo(parent), `${tag} ${childrenNamed(parent, tag).indexOf(element)}`] : [];
}

/** @param {string[]} path */
function elementOn(path) {
  /** @type {Element | null} */
  let element = page.documentElement;
  for (const step of path) {
    const [tag = "", place] = step.split(" ");
    /** @type {unknown} */
    const child = element && childrenNamed(element, tag)[Number(place)];
    element = step.startsWith("#") ? page.getElementById(step.slice(1)) : child instanceof Element ? child : null;
  }
  return element;
}

/** @param {Box} box @param {Box} area */
function liesUnderMark(box, area) {
  const shared = common(box, area);
  return widthOf(shared) > SLACK && heightOf(shared) > SLACK;
}

/** Whether the element draws something of its own in the area. @param {Element} element @param {Box} area */
function drawsIn(element, area) {
  const children = Array.from(childrenOf(element));
  const isLeaf = is(element, DRAWS_ITSELF) || !children.length;
  if (isLeaf || getComputedStyle(element).backgroundImage.includes("url(")) return true;
  return children.some((child) => child instanceof Text && child.data.trim() && liesUnderMark(textBox(child), area));
}

/** @param {FindAnchors} order @returns {Anchor[]} */
export function anchorsIn(order) {
  const area = fromRect(order.area);
  const holdsAll = (/** @type {Box} */ box) => !isEmpty(box) && encloses(grown(area, SLACK), box);
  /** @type {Anchor[]} */
  const anchors = [];
  const waiting = [/** @type {Element} */ (page.documentElement)];
  for (let element = waiting.pop(); element; element = waiting.pop()) {
    const box = boxOf(element);
    if (liesUnderMark(box, area)) {
      const draws = drawsIn(element, area);
      const whole = holdsAll(box) || (draws && !is(element, DRAWS_ITSELF) && holdsAll(contentBox(element)));
      if (whole || draws) {
        const source = element instanceof HTMLImageElement ? element.currentSrc.slice(0, 2000) : "";
        const part = whole ? null : fractionsOf(common(box, area), box);
        anchors.push({ path: pathTo(element), part, source: source || null });
      }
      if (anchors.length > MOST_ANCHORS) throw new Failure("broken");
      if (whole || is(element, DRAWS_ITSELF)) continue;
    }
    for (const child of Array.from(childrenOf(element))) if (child instanceof Element) waiting.push(child);
  }
  return anchors;
}

/** The anchors of one reading. */
export class Marks {
  /** @type {Rect[]} */
  areas = [];
  /** For each anchor, whether it is on the page. */
  found;
  /** @type {Set<Element>} */
  #whole = new Set();

  /** @param {Anchor[]} anchors */
  constructor(anchors) {
    this.found = anchors.map(({ path, part, source }) => {
      const copies = source ? [...page.images].filter((image) => image.currentSrc.slice(0, 2000) === source) : [];
      const elements = new Set([elementOn(path) ?? [], copies].flat());
      for (const element of elements) {
        if (!part) this.#whole.add(element);
        const box = part ? partOf(part, boxOf(element)) : boxOf(element);
        if (!isEmpty(box)) this.areas.push(toRect(box));
      }
      return elements.size > 0;
    });
  }

  /** @param {Element} element */
  hold(element) {
    return this.#whole.size > 0 && closest(element, (ancestor) => this.#whole.has(ancestor)) !== null;
  }
}
