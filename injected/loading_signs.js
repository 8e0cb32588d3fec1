// Whether a page has yet to draw itself. Its scripts may wait on a timer, which no request or change gives away.

import { boxOf } from "./element_geometry.js";
import { heightOf, meets, viewportBox } from "./rects.js";
import { is, page, plain } from "./safe_dom.js";

/** A sign that stays for longer is part of the page. */
const PATIENCE_MS = 3000;
const SPINNERS =
  "[aria-busy=true], .spinner, .loader, .loading, .skeleton, .spinner-border, progress:indeterminate, [role=progressbar]:not([aria-valuenow])";
const LOADING = /^\s*(loading|please wait|लोड हो रहा है)[^.…]{0,20}(\.{3}|…)?\s*$/i;
const DRAWN = "img, svg, canvas, video, iframe, frame, embed, object, input, button, select, textarea";
/** A page with more has drawn itself, whatever else it waits for. */
const FEW_ELEMENTS = 400;

/** @type {WeakMap<Node, number>} */
const firstSeen = new WeakMap();
/** @type {{changes: number, signs: Element[]}} */
let known = { changes: -1, signs: [] };

/** @param {Element} element */
function shows(element) {
  const box = boxOf(element);
  return (
    heightOf(box) > 1 &&
    meets(box, viewportBox()) &&
    plain(element).checkVisibility({ opacityProperty: true, visibilityProperty: true })
  );
}

/** @returns {Element[]} */
function findSigns() {
  const { body } = page;
  if (!body || !page.scripts.length) return [];
  const all = body.getElementsByTagName("*");
  const spinners = [...page.querySelectorAll(SPINNERS)].filter(shows);
  if (all[FEW_ELEMENTS]) return spinners;
  const notes = [body, ...all].filter(
    (node) => !is(node, "button, a, th, td, h1, h2, option") && LOADING.test(plain(node).firstChild?.nodeValue ?? ""),
  );
  // biome-ignore lint/performance/useDomNodeTextContent: only what is drawn counts
  const text = body.innerText;
  const isBlank = !text.trim() && ![...all].some((node) => plain(node).shadowRoot || (is(node, DRAWN) && shows(node)));
  return isBlank ? [body] : [...spinners, ...notes.filter(shows)];
}

/** @param {number} changes how often the document has changed so far */
export function isUndrawn(changes) {
  if (changes !== known.changes) known = { changes, signs: findSigns() };
  const now = performance.now();
  for (const sign of known.signs) if (!firstSeen.has(sign)) firstSeen.set(sign, now);
  return known.signs.some((sign) => now - (firstSeen.get(sign) ?? 0) < PATIENCE_MS);
}
