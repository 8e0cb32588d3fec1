// How PRIVIS is used, and its keys.

import { follow } from "../bridge.js";
import { element, fill } from "../dom.js";
import { text } from "../translations.js";
import { card, showSheet } from "./sheet.js";

const TOPICS = /** @type {const} */ (["goal", "hidden", "tables", "routines"]);

export function open() {
  const topics = TOPICS.map((topic) => card(text(`help-${topic}-heading`), element("p", {}, text(`help-${topic}`))));
  const list = element("ul", { class: "keys" });
  const gone = showSheet(
    text("help-heading"),
    element("div", { class: "topics" }, ...topics),
    card(text("help-keys"), list),
  );
  /** @param {[string, string]} shortcut */
  const row = ([name, keys]) => element("li", {}, name, element("kbd", {}, keys));
  follow("program", ({ shortcuts }) => fill(list, ...shortcuts.map(row)), gone);
}
