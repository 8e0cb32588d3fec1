// The list of bookmarks.

import { follow, send } from "../bridge.js";
import { button, element, iconButton } from "../dom.js";
import { text } from "../translations.js";
import { fillList, showSheet } from "./sheet.js";

export function open() {
  const list = element("ul", { class: "card list" });
  const gone = showSheet(text("bookmarks-heading"), list);
  follow("bookmarks", ({ bookmarks }) => fillList(list, bookmarks.map(row), text("bookmarks-none")), gone);
}

/** @param {{title: string, url: string}} bookmark */
function row({ title, url }) {
  const words = [element("span", {}, title), element("span", { class: "muted" }, url)];
  return element(
    "li",
    {},
    button("quiet what", () => send({ type: "open", address: url }), ...words),
    iconButton("close", text("sheet-remove", { what: title }), () => send({ type: "removeBookmark", url })),
  );
}
