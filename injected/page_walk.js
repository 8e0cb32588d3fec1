// Walks the part of the page that is in or near the viewport.

import { labelsOf } from "./accessible_names.js";
import { isPane, outerClip, rootScope, scopeInside } from "./ancestor_context.js";
import { observe } from "./change_watcher.js";
import { channels } from "./colours.js";
import { documentLines, documentPictures, papers } from "./document_parts.js";
import { boxOf, contentBox, insideBorders } from "./element_geometry.js";
import { describeField } from "./fields.js";
import { windowIn } from "./frame_windows.js";
import { common, heightOf, isEmpty, meets, NOWHERE, union, widthOf } from "./rects.js";
import { containerRole, controlRole, isEditor, isListBox, looksClickable } from "./roles.js";
import { childrenOf, elementAt, is, page, parentOf, plain, tagOf } from "./safe_dom.js";
import { Lines } from "./text_lines.js";
import { tidy } from "./tidy_text.js";

/** @import { Box } from "./rects.js" */
/** @import { Field, RegionKind } from "./orders.js" */
/** @import { Line } from "./text_lines.js" */
/** @import { Clip, Scope } from "./ancestor_context.js" */

/**
 * @typedef {object} Entry something to list
 * @property {Element} element
 * @property {string} role
 * @property {Box} box
 * @property {Scope} scope
 * @property {[Line, number, number][]} slices its visible text
 * @property {string} label
 * @property {string} context
 * @property {string[]} states
 * @property {Field} [field]
 * @property {Box} [textRect]
 * @property {Line} [line] for role `text`
 * @property {boolean} [container]
 * @property {Clip} [frame] for a frame, how much of it shows
 */

/** @typedef {{element: Element, kind: RegionKind, box: Box}} Picture */
/** @typedef {{element: Element, box: Box, opaque: boolean}} Overlay */

/** @type {Record<string, RegionKind>} */
const PICTURE_KINDS = { img: "image", canvas: "canvas", video: "video", svg: "svg", object: "frame", embed: "frame" };
const UNREAD = new Set("head script style template noscript defs title desc symbol".split(" "));
const CHILDLESS = new Set(
  "img canvas video audio object embed iframe frame input textarea select progress meter".split(" "),
);
const NAMED_PICTURE = "canvas, img[alt]:not([alt='']), [role=img][aria-label]";
const BREAKS_LINES =
  "br, hr, td, th, dt, dd, li, button, input, select, textarea, [role=button], [role=tab], [role$=cell]";

// Past these limits the rest of the page is left to vision.
const MOST_ELEMENTS = 30_000;
const DEEPEST = 400;
/** Larger documents are walked only where their boxes are near the viewport. */
const SMALL_DOCUMENT = 1500;
const MANY_CHILDREN = 400;

/**
 * A checkbox that is styled away, and worked through its label.
 * @param {Element} element
 */
export function hidesBehindLabel(element) {
  if (!is(element, "input:is([type=checkbox], [type=radio], [type=file])") || !labelsOf(element).length) return false;
  const [box, style] = [boxOf(element), getComputedStyle(element)];
  const unseen = style.visibility !== "visible" || style.opacity === "0" || style.getPropertyValue("clip") !== "auto";
  return unseen || widthOf(box) < 4 || heightOf(box) < 4 || box.right + scrollX < 0;
}

/**
 * Elements that show on screen, with their ancestors. A fixed banner's parent may lie far from the viewport.
 * @param {Box} seen
 */
function sampleScreen(seen) {
  /** @type {Set<Node>} */
  const showing = new Set();
  if (isEmpty(seen)) return showing;
  for (const down of [0.02, 0.25, 0.5, 0.75, 0.97]) {
    for (const across of [0.04, 0.35, 0.65, 0.95]) {
      let element = elementAt(seen.left + across * widthOf(seen), seen.top + down * heightOf(seen));
      for (; element && !showing.has(element); element = parentOf(element)) showing.add(element);
    }
  }
  return showing;
}

/**
 * The items of a flex or grid container, as `order` and a reversed direction arrange them.
 * @param {Node[]} items @param {CSSStyleDeclaration} style the container's
 */
function inDrawnOrder(items, style) {
  const ranked = items.map((item) => ({
    item,
    rank: item instanceof Element ? Number(getComputedStyle(item).order) : 0,
  }));
  const ordered = ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  return style.display.includes("flex") && style.flexDirection.endsWith("reverse") ? ordered.reverse() : ordered;
}

export class PageWalk {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Picture[]} */
  pictures = [];
  /** @type {Overlay[]} */
  overlays = [];
  /** @type {Text[]} */
  texts = [];
  lines = new Lines((line) => {
    this.#list(line.scope, "text", line.box).line = line;
  });
  #budget = MOST_ELEMENTS;
  #showing;

  /** @param {Box} seen @param {Box} near */
  constructor(seen, near) {
    const large = page.getElementsByTagName("*")[SMALL_DOCUMENT] !== undefined;
    this.#showing = large ? sampleScreen(seen) : undefined;
    if (page.documentElement) this.#visit(page.documentElement, rootScope(seen, near), 0);
  }

  /** @param {Scope} scope @param {string} role @param {Box} box @param {Element} element */
  #list(scope, role, box, element = scope.element) {
    /** @type {Entry} */
    const entry = { element, role, box, scope, slices: [], label: "", context: "", states: [] };
    this.entries.push(entry);
    return entry;
  }

  /** @param {Element} element @param {Scope} parent @param {number} depth */
  #visit(element, parent, depth) {
    const tag = tagOf(element);
    if (UNREAD.has(tag) || papers.has(element) || depth > DEEPEST || this.#budget-- < 0) return;
    if (tag === "br") return this.lines.endLine();
    const box = boxOf(element);
    const far = !isEmpty(box) && !meets(box, parent.fixedClip.read);
    if (far && this.#showing && !this.#showing.has(element) && depth > 1) return this.lines.blockEdge();
    const style = getComputedStyle(element);
    if (style.display === "none" && tag !== "area") return;

    const scope = scopeInside(parent, element, style, box);
    const edge =
      is(element, BREAKS_LINES) || documentLines.has(element)
        ? "endLine"
        : scope.block === element
          ? "blockEdge"
          : undefined;
    if (edge) this.lines[edge]();
    if (/^(block|list-item|table-cell|inline-block|flow-root)$/.test(style.display)) this.lines.noteOpening(element);
    if (style.visibility === "visible" && parent.opacity > 0.01) this.#note(scope, parent, box);
    const shadow = plain(element).shadowRoot;
    if (shadow) observe(shadow);
    const wordless = tag === "svg" && !element.querySelector("text, foreignObject, a, [onclick], [role]");
    if (!CHILDLESS.has(tag) && !wordless && style.contentVisibility !== "hidden") {
      for (const child of this.#nearChildren(element, scope)) {
        if (child instanceof Element) this.#visit(child, scope, depth + 1);
        else if (child instanceof Text && !scope.editor && this.lines.add(child, scope)) this.texts.push(child);
      }
    }
    if (edge) this.lines[edge]();
  }

  /**
   * Of a long list, only the stretch around the viewport, found by halving.
   * @param {Element} element @param {Scope} scope @returns {Node[]}
   */
  #nearChildren(element, scope) {
    if (element instanceof HTMLDetailsElement && !element.open)
      return [...element.querySelectorAll(":scope > summary")];
    const children = Array.from(childrenOf(element));
    if (/flex|grid/.test(scope.style.display) && children.length <= MANY_CHILDREN)
      return inDrawnOrder(children, scope.style);
    const elements = children.length > MANY_CHILDREN ? children.filter((child) => child instanceof Element) : [];
    if (elements.length < MANY_CHILDREN / 2 || !this.#showing) return children;
    const firstBelow = (/** @type {number} */ y, /** @type {number} */ slack) => {
      let [low, high] = [0, elements.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        const boxes = elements.slice(middle, middle + 8).map(boxOf);
        if ((boxes.find((box) => heightOf(box) > 0)?.bottom ?? y) < y) low = middle + 1;
        else high = middle;
      }
      const found = elements[low + slack];
      return found ? children.indexOf(found) : slack < 0 ? 0 : children.length;
    };
    const [from, to] = [firstBelow(scope.clip.read.top, -8), firstBelow(scope.clip.read.bottom, 8)];
    return children.filter((child, at) => (at >= from && at < to) || this.#showing?.has(child));
  }

  /**
   * Records what the element itself is: a picture, an overlay, a frame, a control or a pane.
   * @param {Scope} scope @param {Scope} parent @param {Box} box
   */
  #note(scope, parent, box) {
    const { element, style } = scope;
    const clip = outerClip(parent, style);
    const drawn = scope.opacity > 0.01;
    if (drawn)
      this.#notePaint(
        scope,
        element === page.body || element === page.documentElement ? clip.seen : common(box, clip.seen),
      );
    if (element instanceof HTMLLabelElement && element.control) scope.labelled = element.control;
    if (parent.editor || hidesBehindLabel(element)) return;
    // A link around a floated picture has no box of its own.
    const whole = isEmpty(box) && is(element, "a") ? [...element.children].map(boxOf).reduce(union, box) : box;
    const shown = common(whole, clip.near);
    const stylesItself = is(element, "select, input:is([type=checkbox], [type=radio], [type=file], [type=range])");
    if (widthOf(shown) < 2 || heightOf(shown) < 2 || !(drawn || stylesItself)) return;

    const standsIn =
      element === labelsOf(scope.labelled ?? element)[0] && scope.labelled && hidesBehindLabel(scope.labelled);
    const control = standsIn ? scope.labelled : element;
    const role = control && controlRole(control);
    if (windowIn(element) !== undefined) this.#list(scope, "frame", box).frame = clip;
    else if (role)
      this.#noteControl(scope, this.#list(scope, role, whole, control), standsIn || !drawn ? undefined : clip);
    else if (isPane(element, style) || is(element, "dialog, [role$=dialog]")) {
      this.#list(scope, containerRole(element), box).container = true;
    } else if (!parent.owner && !parent.labelled && looksClickable(element, scope.pointer && !parent.pointer)) {
      scope.owner = this.#list(scope, "button", box);
    } else if (!parent.owner && is(element, NAMED_PICTURE)) this.#list(scope, "img", box);
  }

  /** @param {Scope} scope @param {Box} shown */
  #notePaint({ element, style, opacity }, shown) {
    if (isEmpty(shown)) return;
    const hasImage = documentPictures.has(element) || /(url|image-set|canvas|paint)\(/.test(style.backgroundImage);
    const kind = is(element, "input[type=image]")
      ? "image"
      : (PICTURE_KINDS[tagOf(element)] ?? (hasImage && "background"));
    if (kind && !(kind === "frame" && windowIn(element))) this.pictures.push({ element, kind, box: shown });
    if (!/fixed|absolute|sticky/.test(style.position)) return;
    const whole = style.clipPath === "none" && style.mixBlendMode === "normal" && style.maskImage === "none";
    const upright = /^(none|matrix\([^,]+, 0, 0,)/.test(style.transform) && !style.borderRadius.includes("%");
    this.overlays.push({
      element,
      box: shown,
      opaque: whole && upright && opacity === 1 && channels(style.backgroundColor)[3] === 1,
    });
  }

  /** @param {Scope} scope @param {Entry} entry @param {Clip | undefined} clip absent where the control is not drawn */
  #noteControl(scope, entry, clip) {
    const { element } = entry;
    entry.field = describeField(element);
    scope.editor = isEditor(element);
    if (element === scope.element) scope.owner = entry;
    if (!clip) return;
    const inside = insideBorders(element, entry.box);
    if (element instanceof HTMLSelectElement && isListBox(element)) return this.#noteOptions(element, scope, inside);
    const drawsText =
      scope.editor ||
      is(element, "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=image])");
    // An editor's text may run out of its box.
    const spilt = scope.editor ? common(contentBox(element), scope.clip.seen) : NOWHERE;
    const textRect = union(common(inside, clip.seen), spilt);
    if (drawsText && !isEmpty(textRect)) entry.textRect = textRect;
  }

  /** @param {HTMLSelectElement} select @param {Scope} scope @param {Box} inside */
  #noteOptions(select, scope, inside) {
    for (const option of select.options) {
      const box = common(boxOf(option), inside);
      if (isEmpty(box) || !tidy(option.label)) continue;
      const inner = { ...scope, element: option };
      this.lines.addWhole(tidy(option.label), box, { ...inner, owner: this.#list(inner, "option", box) });
    }
  }
}
