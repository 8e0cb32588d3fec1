// The program's version and credits.

import { follow } from "../bridge.js";
import { element, fill } from "../dom.js";
import { text } from "../translations.js";
import { note, showSheet } from "./sheet.js";

export function open() {
  const line = element("h3");
  const content = [line, element("p", {}, text("about-purpose")), note(text("about-credits"))];
  const gone = showSheet(text("about-heading"), element("div", { class: "card" }, ...content));
  follow("program", ({ version, engine }) => fill(line, text("about-version", { version, engine })), gone);
}
