// The redacted picture as something to point at, click and drag over.

import { isWorking, send } from "./bridge.js";
import { button, element, fill } from "./dom.js";
import { waysToShow, wayToPause, whereabouts, whyHidden, whyKept } from "./rule-explanations.js";
import { text } from "./translations.js";

/** @import { PreviewMask, Rect } from "./messages.js" */
/** @import { Updates } from "./types.js" */
/** @typedef {{bbox: Rect, label: string, why: string | null, mask?: PreviewMask}} Spot */

/** A pointer that moves less than this has clicked. */
const SHORTEST_DRAG = 5;
const ARROWS = new Map([
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
  ["ArrowRight", 1],
  ["ArrowDown", 1],
]);

/** @param {Updates["preview"]} preview */
export function markable(preview) {
  const { width, height } = preview.request.sanitizedContext.viewport;
  const chosen = element("div", { class: "chosen", hidden: "" });
  const note = element("div", { class: "tip", hidden: "" });
  const picture = preview.request.screenshot
    ? element("img", { src: preview.request.screenshot, alt: text("picture-alt"), draggable: "false" })
    : element("p", { class: "nothing" }, text("preview-no-picture"));
  const canvas = element("div", { class: "canvas" }, picture);
  canvas.style.aspectRatio = `${width} / ${height}`;
  canvas.style.width = `min(100cqw, 100cqh * ${width / height})`;

  /** @type {(part: HTMLElement, box: Rect) => void} */
  const place = ({ style }, [x, y, across, down]) => {
    [style.left, style.width] = [`${(100 * x) / width}%`, `${(100 * across) / width}%`];
    [style.top, style.height] = [`${(100 * y) / height}%`, `${(100 * down) / height}%`];
  };
  /** @type {(box: Rect, ...content: (HTMLElement | string | false)[]) => void} */
  const tell = ([x, y, , down], ...content) => {
    fill(note, ...content);
    note.hidden = false;
    const scale = canvas.clientWidth / width;
    const below = (y + down) * scale + 8;
    const top = below + note.offsetHeight < canvas.clientHeight ? below : y * scale - note.offsetHeight - 8;
    note.style.left = `${Math.max(8, Math.min(x * scale, canvas.clientWidth - note.offsetWidth - 8))}px`;
    note.style.top = `${Math.max(8, top)}px`;
  };
  const dismiss = () => {
    chosen.hidden = note.hidden = true;
  };
  /** @type {(box: Rect, spot?: Spot) => void} */
  const offer = (box, spot) => {
    place(chosen, box);
    chosen.hidden = false;
    tell(box, ...choices(box, preview, spot));
    note.querySelector("button")?.focus();
  };

  const spots = spotsOf(preview).map((spot) => {
    const made = button(spot.mask ? "spot mask" : "spot", () => offer(spot.bbox, spot));
    made.tabIndex = -1;
    made.setAttribute("aria-label", spot.label);
    if (spot.why && !spot.mask) made.setAttribute("aria-description", spot.why);
    place(made, spot.bbox);
    // The smaller of two that overlap is the one meant.
    made.style.zIndex = String(Math.round((spot.mask ? 2000 : 1000) - Math.sqrt(spot.bbox[2] * spot.bbox[3]) / 4));
    for (const type of ["mouseenter", "focus"])
      made.addEventListener(type, () => spot.why && chosen.hidden && tell(spot.bbox, spot.why));
    for (const type of ["mouseleave", "blur"]) made.addEventListener(type, () => chosen.hidden && dismiss());
    return made;
  });
  walkable(spots);
  canvas.append(...spots, chosen, note);

  draggable(canvas, width, (box, ended) => {
    if (ended) return offer(box);
    place(chosen, box);
    [chosen.hidden, note.hidden] = [false, true];
  });
  canvas.addEventListener("mousedown", (event) => note.contains(/** @type {Node} */ (event.target)) || dismiss());
  note.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    dismiss();
    spots.find((spot) => spot.tabIndex === 0)?.focus();
  });
  return canvas;
}

/**
 * What is in view, in the order of reading.
 * @param {Updates["preview"]} preview
 * @returns {Spot[]}
 */
function spotsOf(preview) {
  const hidden = preview.masks.map((mask) => ({ bbox: mask.bbox, label: whyHidden(mask), why: whyHidden(mask), mask }));
  const shown = preview.request.sanitizedContext.elements.map(({ id, bbox, name }) => ({
    bbox,
    label: name || text("preview-thing"),
    why: whyKept(preview, id),
  }));
  const pictures = preview.pictures.map((bbox) => ({ bbox, label: text("preview-thing"), why: null }));
  return [...hidden, ...shown, ...pictures]
    .filter(({ bbox }) => bbox[2] > 0 && bbox[3] > 0 && whereabouts(bbox, preview.request) === "within")
    .sort((one, other) => one.bbox[1] - other.bbox[1] || one.bbox[0] - other.bbox[0]);
}

/**
 * @param {Rect} area
 * @param {Updates["preview"]} preview
 * @param {Spot} [spot]
 * @returns {(HTMLElement | false)[]}
 */
function choices(area, preview, spot) {
  const title = spot?.why ? element("strong", {}, spot.why) : false;
  if (isWorking()) return [title, wayToPause()];
  const ways = spot?.mask ? waysToShow(preview, spot.mask) : [];
  if (spot?.mask?.rule === "marked" || spot?.mask?.rule === "profile") return [title, ...ways];
  const extents = /** @type {const} */ (["page", "site", "everywhere"]).map((scope) =>
    button("small", () => send({ type: "markArea", area, scope }), text(`scope-${scope}`)),
  );
  const heading = text(spot?.mask ? "preview-always-mark" : "preview-mark");
  const group = element("div", { class: "row", role: "group", "aria-label": heading }, ...extents);
  return [title, element(title ? "p" : "strong", {}, heading), group, ...ways];
}

/**
 * One stop for Tab, within which the arrows move.
 * @param {HTMLElement[]} spots
 */
function walkable(spots) {
  if (spots[0]) spots[0].tabIndex = 0;
  spots.forEach((spot, index) => {
    spot.addEventListener("keydown", (event) => {
      const next = ARROWS.has(event.key) && spots[index + (ARROWS.get(event.key) ?? 0)];
      if (!next) return;
      event.preventDefault();
      [spot.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    });
  });
}

/**
 * @param {HTMLElement} canvas
 * @param {number} width The page's, in whose pixels the box is told.
 * @param {(box: Rect, ended: boolean) => void} dragged
 */
function draggable(canvas, width, dragged) {
  /** @type {(event: MouseEvent) => [number, number]} */
  const pointOf = ({ clientX, clientY }) => {
    const box = canvas.getBoundingClientRect();
    const [x, y] = [Math.min(Math.max(clientX, box.left), box.right), Math.min(Math.max(clientY, box.top), box.bottom)];
    return [((x - box.left) * width) / box.width, ((y - box.top) * width) / box.width];
  };
  canvas.addEventListener("mousedown", (down) => {
    if (down.button !== 0 || /** @type {Element} */ (down.target).closest(".tip")) return;
    const [startX, startY] = pointOf(down);
    const drag = new AbortController();
    /** @param {MouseEvent} event */
    const track = (event) => {
      const [[x, y], ended] = [pointOf(event), event.type === "mouseup"];
      const [across, down] = [Math.abs(x - startX), Math.abs(y - startY)];
      const isDrag = Math.max(across, down) >= SHORTEST_DRAG;
      // With the spots out of the way, letting go of the button clicks none of them.
      canvas.classList.toggle("dragging", isDrag && !ended);
      if (ended) drag.abort();
      if (isDrag) dragged([Math.min(x, startX), Math.min(y, startY), Math.max(across, 1), Math.max(down, 1)], ended);
    };
    for (const type of /** @type {const} */ (["mousemove", "mouseup"]))
      document.addEventListener(type, track, { signal: drag.signal });
  });
}
