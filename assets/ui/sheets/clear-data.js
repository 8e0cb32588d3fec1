// Clear browsing data.

import { send } from "../bridge.js";
import { armed, button, element } from "../dom.js";
import { text } from "../translations.js";
import { note, showSheet } from "./sheet.js";

export function open() {
  const clear = armed(button("danger", () => send({ type: "clearBrowsingData" }), text("clearing-clear")));
  const content = [element("p", {}, text("clearing-goes")), note(text("clearing-stays")), element("p", {}, clear)];
  showSheet(text("clearing-heading"), element("div", { class: "card" }, ...content));
}
