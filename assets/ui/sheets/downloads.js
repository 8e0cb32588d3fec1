// This run's downloads, the latest first.

import { follow, on, send } from "../bridge.js";
import { button, element, iconButton } from "../dom.js";
import { text } from "../translations.js";
import { fillList, showSheet } from "./sheet.js";

/** @import { Download } from "../messages.js" */

export function open() {
  const list = element("ul", { class: "card list" });
  const folder = button("", () => send({ type: "showDownloadsFolder" }), text("downloads-show"));
  const gone = showSheet(text("downloads-heading"), list, element("p", {}, folder));
  follow("downloads", ({ downloads }) => fillList(list, downloads.toReversed().map(row), text("downloads-none")), gone);
  on(
    "download",
    ({ id, progress }) => list.querySelector(`#download-${id}`)?.setAttribute("value", `${progress}`),
    gone,
  );
}

/** @param {Download} download */
function row({ id, name, progress, stage }) {
  const state =
    stage === "running"
      ? element("progress", {
          id: `download-${id}`,
          value: `${progress}`,
          "aria-label": text("transfer-running"),
        })
      : element("span", { class: "muted" }, text(`transfer-${stage}`));
  const show = button("small", () => send({ type: "openDownload", name }), text("downloads-open"));
  show.setAttribute("aria-label", text("downloads-open-one", { name }));
  const cancel = iconButton("close", text("downloads-cancel", { name }), () => send({ type: "cancelDownload", id }));
  const what = element("div", { class: "what" }, element("span", {}, name), state);
  return element("li", {}, what, stage === "saved" && show, stage === "running" && cancel);
}
