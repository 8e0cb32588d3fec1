// The tab strip.

import { on, send } from "./bridge.js";
import { button, element, fill, iconButton } from "./dom.js";
import { text } from "./translations.js";

/** @import { Updates } from "./types.js" */

const MIDDLE_BUTTON = 1;

export function tabs() {
  const list = element("div", { class: "tab-list" });
  let drawn = "";
  on("tabs", (update) => {
    // Drawing anew takes the keyboard's focus away, so only a change does it.
    if (drawn === JSON.stringify(update)) return;
    drawn = JSON.stringify(update);
    fill(list, ...update.tabs.map(tab));
    list.querySelector("[aria-current=true]")?.parentElement?.scrollIntoView({ inline: "nearest", block: "nearest" });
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
function tab({ id, title, active, loading }) {
  const name = title || text("tabs-untitled");
  const choose = button("quiet", () => send({ type: "switchTab", id }), name);
  choose.setAttribute("aria-current", String(active));
  const close = iconButton("close", text("tabs-close", { title: name }), () => send({ type: "closeTab", id }));
  const made = element("div", { class: loading ? "tab loading" : "tab", title: name }, choose, close);
  made.addEventListener("mouseup", (event) => event.button === MIDDLE_BUTTON && close.click());
  return made;
}
