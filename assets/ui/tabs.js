// The tab strip.

import { on, send } from "./bridge.js";
import { button, element, fill, icon, iconButton } from "./dom.js";
import { text } from "./translations.js";

/** @import { Updates } from "./types.js" */

const MIDDLE_BUTTON = 1;
/** In pixels. Anything shorter is a click. */
const SHORTEST_DRAG = 8;

export function tabs() {
  const list = element("div", { class: "tab-list" });
  let drawn = "";
  on("tabs", (update) => {
    // Drawing anew takes the keyboard's focus away, so only a change does it.
    if (drawn === JSON.stringify(update)) return;
    drawn = JSON.stringify(update);
    fill(list, ...update.tabs.map(tab));
    const front = list.querySelector("[aria-current=true]")?.parentElement;
    requestAnimationFrame(() => front?.scrollIntoView({ inline: "nearest", block: "nearest" }));
  });
  return element(
    "nav",
    { class: "tabs", "aria-label": text("tabs-label") },
    list,
    iconButton("plus", text("tabs-new"), () => send({ type: "newTab" })),
    element("span", { class: "badge", role: "status" }, text("private-badge")),
  );
}

/** @param {Updates["tabs"]["tabs"][number]} state */
function tab({ id, title, active, loading, worked }) {
  const name = title || text("tabs-untitled");
  const choose = button("quiet", () => send({ type: "switchTab", id }), name);
  choose.setAttribute("aria-current", String(active));
  const close = iconButton("close", text("tabs-close", { title: name }), () => send({ type: "closeTab", id }));
  const mark =
    worked && element("span", { class: "worked", role: "img", "aria-label": text("tabs-worked") }, icon("shield"));
  const made = element("div", { class: loading ? "tab loading" : "tab", title: name }, mark, choose, close);
  made.addEventListener("mouseup", (event) => event.button === MIDDLE_BUTTON && close.click());
  choose.addEventListener("pointerdown", (event) => event.button === 0 && drag(made, id, event.clientX));
  return made;
}

/**
 * The tab follows the pointer, and takes the place over which it is let go.
 * @param {HTMLElement} dragged
 * @param {number} id
 * @param {number} from
 */
function drag(dragged, id, from) {
  const held = new AbortController();
  const edges = [...(dragged.parentElement?.children ?? [])].map((each) => each.getBoundingClientRect().right);
  /** @param {PointerEvent} event */
  const move = ({ clientX }) => {
    if (Math.abs(clientX - from) >= SHORTEST_DRAG) dragged.classList.add("dragged");
    dragged.style.setProperty("--by", `${clientX - from}px`);
  };
  /** @param {PointerEvent} event */
  const drop = ({ clientX }) => {
    held.abort();
    const place = edges.filter((edge) => edge < clientX).length;
    if (dragged.classList.contains("dragged")) send({ type: "moveTab", id, place });
    dragged.classList.remove("dragged");
  };
  addEventListener("pointermove", move, held);
  addEventListener("pointerup", drop, held);
}
