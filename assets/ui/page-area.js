// The page's place. The page's own view lies over it, and steps aside for what is drawn here.

import { on, send } from "./bridge.js";
import { element, fill } from "./dom.js";
import { failurePage, startPage } from "./start-page.js";

const backdrop = element("div", { class: "backdrop" });
const cover = element("div", { class: "cover", hidden: "" });
let covering = new AbortController();

export function pageArea() {
  const area = element("main", { class: "page-area" }, backdrop, cover);

  let placed = "";
  new ResizeObserver(() => {
    const box = area.getBoundingClientRect();
    const margins = {
      top: Math.round(box.top),
      right: Math.round(innerWidth - box.right),
      bottom: Math.round(innerHeight - box.bottom),
    };
    if (box.width === 0 || placed === JSON.stringify([margins, innerWidth, innerHeight])) return;
    placed = JSON.stringify([margins, innerWidth, innerHeight]);
    send({ type: "placePage", ...margins, windowWidth: innerWidth });
  }).observe(area);

  const start = startPage();
  let drawn = "";
  on("page", ({ address, failure }) => {
    const wanted = JSON.stringify([failure, !address]);
    if (drawn !== wanted) fill(backdrop, failure ? failurePage(failure) : !address && start);
    drawn = wanted;
  });
  on("uncover", remove);
  cover.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && uncover());
  return area;
}

/**
 * @param {HTMLElement} content
 * @returns {AbortSignal} It fires when the content has gone.
 */
export function coverPage(content) {
  covering.abort();
  covering = new AbortController();
  fill(cover, content);
  [cover.hidden, backdrop.hidden] = [false, true];
  send({ type: "coverPage", covered: true });
  return covering.signal;
}

export function uncover() {
  send({ type: "focusPage" });
}

function remove() {
  if (cover.hidden) return;
  covering.abort();
  [cover.hidden, backdrop.hidden] = [true, false];
  fill(cover);
  send({ type: "coverPage", covered: false });
}
