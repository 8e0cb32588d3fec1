// The panel's width, and its hiding. While it is hidden, the goal box and the notices stand below the page.

import { follow, send } from "./bridge.js";
import { element } from "./dom.js";
import { text } from "./translations.js";

const KEY_STEP = 24;

export const dock = element("section", { class: "dock", "aria-label": text("panel-label"), hidden: "" });

/**
 * @param {HTMLElement[]} parts
 * @param {HTMLElement[]} atHand Those that stay in sight.
 */
export function panel(parts, atHand) {
  const frame = element("aside", { class: "panel", "aria-label": text("panel-label") }, ...parts);
  const handle = resizer(frame);
  frame.append(handle);
  follow("preferences", ({ switches, panelWidth }) => {
    setWidth(panelWidth);
    const isShown = switches.includes("show_panel");
    if (frame.hidden !== isShown) return;
    const { activeElement } = document;
    [frame.hidden, dock.hidden] = [!isShown, isShown];
    if (isShown) frame.replaceChildren(...parts, handle);
    else dock.replaceChildren(...atHand);
    if (activeElement instanceof HTMLElement) activeElement.focus();
  });
  return frame;
}

/** @param {number} width At 0 it follows the window. The style sheet keeps it within bounds. */
function setWidth(width) {
  document.body.style.setProperty("--panel", width ? `${width}px` : null);
}

/** @param {HTMLElement} frame */
function resizer(frame) {
  const attributes = { role: "separator", "aria-orientation": "vertical", "aria-label": text("panel-resize") };
  const handle = element("div", { class: "resizer", tabindex: "0", ...attributes });
  const keep = () => send({ type: "setPanelWidth", width: frame.offsetWidth });
  handle.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    const held = new AbortController();
    addEventListener("pointermove", ({ clientX }) => setWidth(Math.max(innerWidth - clientX, 1)), held);
    addEventListener(
      "pointerup",
      () => {
        held.abort();
        keep();
      },
      held,
    );
  });
  handle.addEventListener("dblclick", () => send({ type: "setPanelWidth", width: 0 }));
  handle.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: KEY_STEP, ArrowRight: -KEY_STEP }[event.key];
    if (!by) return;
    setWidth(frame.offsetWidth + by);
    keep();
  });
  return handle;
}
