// Back, forward, reload, the address bar and the search of the page.

import { addressBar } from "./address-bar.js";
import { on, send } from "./bridge.js";
import { element, fill, iconButton } from "./dom.js";
import { text } from "./translations.js";

export function toolbar() {
  const back = iconButton("back", text("toolbar-back"), () => send({ type: "back" }));
  const forward = iconButton("forward", text("toolbar-forward"), () => send({ type: "forward" }));
  const reload = iconButton("reload", text("toolbar-reload"), () => send({ type: "reload" }));
  const stop = iconButton("close", text("toolbar-stop"), () => send({ type: "stopLoading" }));
  const progress = element("progress", { "aria-label": text("toolbar-loading") });
  stop.hidden = progress.hidden = true;

  on("page", (page) => {
    back.disabled = !page.canGoBack;
    forward.disabled = !page.canGoForward;
    reload.disabled = !page.address;
    reload.hidden = page.progress !== null;
    stop.hidden = progress.hidden = page.progress === null;
    progress.value = page.progress ?? 0;
  });
  const panel = iconButton("panel", text("panel-show"), () => send({ type: "togglePanel" }));
  panel.classList.add("panel-switch");
  on("preferences", ({ switches }) => {
    const label = text(switches.includes("show_panel") ? "panel-hide" : "panel-show");
    panel.title = `${label} (F9)`;
    panel.setAttribute("aria-label", label);
  });
  const parts = [back, forward, reload, stop, addressBar(), finder(), panel, progress];
  return element("nav", { class: "toolbar", "aria-label": text("toolbar-label") }, ...parts);
}

function finder() {
  const field = element("input", {
    "aria-label": text("find-label"),
    placeholder: text("find-label"),
    spellcheck: "false",
  });
  const count = element("span", { class: "muted", role: "status" });
  const find = (backwards = false) => send({ type: "find", words: field.value, backwards });
  const close = () => {
    box.hidden = true;
    send({ type: "find", words: "", backwards: false });
    send({ type: "focusPage" });
  };
  const box = element(
    "search",
    { class: "finder", hidden: "" },
    field,
    count,
    iconButton("up", text("find-previous"), () => find(true)),
    iconButton("down", text("find-next"), () => find()),
    iconButton("close", text("find-close"), close),
  );

  field.addEventListener("input", () => {
    fill(count);
    find();
  });
  field.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && find(event.shiftKey));
  box.addEventListener("keydown", (event) => event.key === "Escape" && close());
  on("found", (found) => fill(count, text(found.count ? "find-count" : "find-none", { count: found.count })));
  on("focus", (focus) => {
    if (focus.on !== "find") return;
    box.hidden = false;
    field.focus();
    field.select();
  });
  return box;
}
