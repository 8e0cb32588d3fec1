// One frame's reading.

import { pictureName } from "./accessible_names.js";
import { walkAndHold } from "./change_watcher.js";
import { documentLines } from "./document_parts.js";
import { boxOf } from "./element_geometry.js";
import { forgetTargets, register } from "./element_keys.js";
import { listEntries } from "./element_list.js";
import { windowIn } from "./frame_windows.js";
import { Looks, markupOf } from "./line_markup.js";
import { PageWalk } from "./page_walk.js";
import { common, fromRect, heightOf, NOWHERE, toRect, viewportBox, widthOf } from "./rects.js";
import { checkedState } from "./roles.js";
import { attribute, closest, is, page } from "./safe_dom.js";
import { beyondViewport, roomSideways, takeDescent } from "./scrolling.js";
import { Headers, placeOf } from "./text_headers.js";
import { tidy } from "./tidy_text.js";
import { Marks } from "./user_marks.js";

/** @import { Box, Point } from "./rects.js" */
/** @import { ChildFrame, FrameContent, FrameLocation, FrameNode, ReadFrame } from "./orders.js" */
/** @import { Entry } from "./page_walk.js" */

/** How far above and below the screen a routine finds its targets. */
const OUTLINE_SCREENS = 12;
const SIGN_OUT = /(?<![a-z])(log|sign)[-_]?(out|off)/i;
let searched = { links: -1, signsOut: false };

/** Such a link often lies in a menu that is closed. A long page has thousands, so only new ones bring a new search. */
function signsOut() {
  const links = page.links.length + page.forms.length;
  if (links !== searched.links) {
    const addresses = (/** @type {Element} */ node) =>
      ["href", "data-url", "action"].map((name) => attribute(node, name));
    searched = {
      links,
      signsOut: [...page.links, ...page.forms].some((node) => SIGN_OUT.test(addresses(node).join(" "))),
    };
  }
  return searched.signsOut;
}

let lastNear = NOWHERE;

/** @param {Window} parent @param {Window | null} child @returns {number} -1 for a frame in a shadow root */
function indexAmongFrames(parent, child) {
  for (let index = 0; index < parent.length; index++) if (parent[index] === child) return index;
  return -1;
}

/**
 * Where this frame stands among the page's frames. Messages to the app carry no such identity.
 * @returns {FrameLocation}
 */
export function locate() {
  const path = [];
  for (let frame = /** @type {Window} */ (window); frame !== frame.parent; frame = frame.parent) {
    path.unshift(indexAmongFrames(frame.parent, frame));
  }
  return { path, size: [innerWidth, innerHeight], hidden: page.hidden };
}

export function frameSources() {
  /** @param {Document | ShadowRoot} root @returns {Element[]} */
  const all = (root) =>
    [...root.querySelectorAll("*")].flatMap((node) => [node, ...(node.shadowRoot ? all(node.shadowRoot) : [])]);
  const elements = all(page);
  const frames = elements.filter((node) => is(node, "iframe, frame, embed, object"));
  const names = frames.map((frame) => attribute(frame, "name")).filter(Boolean);
  const aimed = elements.filter((node) => is(node, "form, a") && names.includes(attribute(node, "target")));
  const addresses = [...frames, ...aimed].flatMap((node) =>
    ["src", "data", "action", "href"].map((name) => attribute(node, name)),
  );
  return addresses.flatMap((address) => (address && URL.parse(address, page.baseURI)?.href) || []);
}

/**
 * Where a child frame's viewport is drawn, and at what scale.
 * @param {HTMLElement} frame
 */
export function frameViewport(frame) {
  const [box, style] = [boxOf(frame), getComputedStyle(frame)];
  const scale = widthOf(box) / frame.offsetWidth;
  const padding = (/** @type {string} */ side) => Number.parseFloat(style.getPropertyValue(`padding-${side}`));
  /** @type {Point} */
  const size = [
    frame.clientWidth - padding("left") - padding("right"),
    frame.clientHeight - padding("top") - padding("bottom"),
  ];
  const [left, top] = [
    box.left + (frame.clientLeft + padding("left")) * scale,
    box.top + (frame.clientTop + padding("top")) * scale,
  ];
  const inner = { left, top, right: left + size[0] * scale, bottom: top + size[1] * scale };
  return { inner, size, scale: Math.abs(scale - 1) < 0.005 ? 1 : scale };
}

/** @param {Element} element */
function isUpright(element) {
  const { transform, rotate } = getComputedStyle(element);
  const { a, b, c, d } = new DOMMatrix(transform);
  return rotate === "none" && !b && !c && a > 0 && Math.abs(a - d) < 0.001;
}

/** @param {Entry} entry @returns {ChildFrame} */
function childFrame({ element, frame }) {
  const { inner, size, scale } = frameViewport(/** @type {HTMLElement} */ (element));
  const part = (/** @type {Box} */ clip) => toRect(common(inner, clip));
  return {
    index: indexAmongFrames(window, windowIn(element) ?? null),
    size,
    scale,
    corner: [inner.left, inner.top],
    seen: part(frame?.seen ?? inner),
    near: part(frame?.near ?? inner),
    upright: !closest(element, (ancestor) => !isUpright(ancestor)),
  };
}

/** @param {Entry} entry @param {Marks} marks @returns {FrameNode} */
function listedNode(entry, marks) {
  const { element, role, label, context, states, field } = entry;
  return {
    key: register(element, entry),
    role,
    label,
    context,
    states,
    field,
    text: entry.slices.map(([line, start, end]) => [line.index, start, end]),
    rect: toRect(entry.box),
    textRect: entry.textRect && toRect(entry.textRect),
    checked: entry.line ? undefined : checkedState(element),
    cell: documentLines.get(element)?.line.cell ?? placeOf(entry.scope.holder),
    frame: entry.frame && childFrame(entry),
    marked: marks.hold(element) || undefined,
  };
}

/** What the app has worked out about a line of a document. @param {Element} element */
function asTheDocumentHasIt(element) {
  const known = documentLines.get(element);
  if (!known) return undefined;
  const { labels, markup, look, continues } = known.line;
  return { labels, markup, look, continues, drawnByDocument: known.isPainted };
}

/** @param {number} screensAbove @param {number} screensBelow @returns {Box} */
function aroundViewport(screensAbove, screensBelow) {
  // The rest of a wide table's rows is listed too.
  const room = roomSideways();
  const [left, right] = [-Math.min(room.left, 2 * innerWidth), innerWidth + Math.min(room.right, 2 * innerWidth)];
  const height = heightOf(viewportBox());
  return { left, right, top: -height * screensAbove, bottom: height * (1 + screensBelow) };
}

/** @param {ReadFrame} order */
export function read({ area, screensBelow, anchors }) {
  const whole = viewportBox();
  const seen = area ? common(whole, fromRect(area[0])) : whole;
  const isCut = area && heightOf(fromRect(area[1])) < heightOf(whole) - 1;
  const near = isCut ? fromRect(area[1]) : aroundViewport(1 / 4, screensBelow);
  return contentOf(
    walkAndHold(() => new PageWalk(seen, near)),
    seen,
    near,
    anchors,
  );
}

export function readOutline() {
  const [seen, near] = [viewportBox(), aroundViewport(OUTLINE_SCREENS, OUTLINE_SCREENS)];
  return contentOf(new PageWalk(seen, near), seen, near, []);
}

/**
 * @param {PageWalk} walk @param {Box} seen @param {Box} near @param {ReadFrame["anchors"]} anchors
 * @returns {FrameContent}
 */
function contentOf(walk, seen, near, anchors) {
  forgetTargets(seen, near);
  lastNear = near;
  const marks = new Marks(anchors);
  const nodes = listEntries(walk).map((entry) => listedNode(entry, marks));
  const [headers, looks] = [new Headers(), new Looks()];
  return {
    url: location.href,
    origin: window.origin,
    title: tidy(page.title),
    signsOut: signsOut(),
    hidden: page.hidden,
    viewport: { width: innerWidth, height: innerHeight, ...beyondViewport() },
    withoutScrollbars: withoutScrollbars(),
    nodes,
    lines: walk.lines.all.map((line) => ({
      text: line.text,
      words: line.words.map((word) => [word.start, word.end, toRect(word.box)]),
      rect: toRect(line.box),
      labels: headers.labels(line.scope.element, line.scope.holder),
      markup: markupOf(line, headers),
      look: looks.of(line),
      continues: line.continues,
      marked: marks.hold(line.scope.element) || undefined,
      ...asTheDocumentHasIt(line.scope.element),
    })),
    markedAreas: marks.areas,
    anchorsFound: marks.found,
    regions: walk.pictures.map(({ element, kind, box }) => ({
      kind,
      rect: toRect(box),
      label: pictureName(element),
    })),
  };
}

/**
 * The lines that would come within reach if the page went down as far again, each with its first label.
 * @returns {[string, string][]}
 */
export function linesAhead() {
  const descent = takeDescent();
  if (!descent) return [];
  const ahead = { ...lastNear, top: lastNear.bottom, bottom: lastNear.bottom + descent };
  const headers = new Headers();
  return new PageWalk(NOWHERE, ahead).lines.all.map(({ text, scope }) => [
    text,
    headers.labels(scope.element, scope.holder)[0] ?? "",
  ]);
}

/**
 * The size of a snapshot where scrollbars take up room. Not where one stands on the left, and so shifts the page.
 * @returns {Point | null}
 */
function withoutScrollbars() {
  const root = page.documentElement;
  const shift = root ? boxOf(root).left + scrollX - Number.parseFloat(getComputedStyle(root).marginLeft) : 0;
  if (!visualViewport || (Math.abs(shift - (innerWidth - visualViewport.width)) < 1 && shift >= 1)) return null;
  return [visualViewport.width, visualViewport.height];
}
