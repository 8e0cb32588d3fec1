// The tabs that pages have opened. With one tab there is no strip.

import { on, send } from "./bridge.js";
import { button, element, fill, iconButton } from "./dom.js";
import { text } from "./words.js";

/** @import { Updates } from "./bridge.js" */

export function tabs() {
  const strip = element("nav", { class: "tabs", "aria-label": text("tabs.label"), hidden: "" });
  let drawn = "";
  on("tabs", (update) => {
    // Drawing anew takes the keyboard's focus away, so only a change does it.
    if (drawn === JSON.stringify(update)) return;
    drawn = JSON.stringify(update);
    strip.hidden = update.tabs.length < 2;
    fill(strip, ...update.tabs.map(tab));
  });
  return strip;
}

/** @param {Updates["tabs"]["tabs"][number]} state */
function tab({ id, title, active }) {
  const name = title || text("tabs.untitled");
  const choose = button("quiet", () => send({ type: "switchTab", id }), name);
  choose.setAttribute("aria-current", String(active));
  const close = iconButton("close", text("tabs.close", { title: name }), () => send({ type: "closeTab", id }));
  return element("div", { class: "tab" }, choose, close);
}
