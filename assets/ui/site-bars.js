// What has been blocked on a page, and what it needs that the engine lacks.

import { on, send } from "./bridge.js";
import { button, element, fill, icon, iconButton } from "./dom.js";
import { text } from "./translations.js";

const details = element("div", { class: "page-bar", hidden: "" });

export function trackerChip() {
  const toggle = () => details.toggleAttribute("hidden");
  const count = element("span");
  const chip = button("quiet trackers", toggle, icon("blocked"), count);
  chip.hidden = true;
  on("page", ({ trackers, unblocked }) => {
    chip.hidden = trackers === null;
    chip.title = unblocked ? text("trackers-allowed") : text("trackers-count", { count: trackers?.length ?? 0 });
    chip.setAttribute("aria-label", chip.title);
    chip.classList.toggle("unblocked", unblocked);
    count.hidden = !trackers?.length;
    fill(count, String(trackers?.length));
  });
  return chip;
}

export function trackerBar() {
  const [summary, hosts, box] = [
    element("strong"),
    element("span", { class: "muted" }),
    element("input", { type: "checkbox" }),
  ];
  box.addEventListener("change", () => send({ type: "blockTrackersHere", blocks: box.checked }));
  on("page", ({ trackers, unblocked }) => {
    details.hidden ||= trackers === null;
    box.checked = !unblocked;
    fill(summary, unblocked ? text("trackers-allowed") : text("trackers-count", { count: trackers?.length ?? 0 }));
    fill(hosts, trackers?.join(", ") ?? null);
  });
  const hide = () => details.toggleAttribute("hidden", true);
  for (const type of /** @type {const} */ (["sheet", "providers", "started"])) on(type, hide);
  const close = iconButton("close", text("notice-dismiss"), hide);
  fill(
    details,
    element("p", { class: "listed" }, summary, hosts),
    element("label", {}, box, text("trackers-here")),
    close,
  );
  return details;
}

export function lackBar() {
  const bar = element("div", { class: "page-bar caution", role: "alert" });
  let told = "";
  on("page", ({ address, lacks }) => {
    if (told === `${lacks} ${address}`) return;
    told = `${lacks} ${address}`;
    if (!lacks) return fill(bar);
    fill(
      bar,
      element("p", {}, text(`lacks-${lacks}`)),
      button("small", () => send({ type: "openInOtherBrowser" }), text("other-browser-open")),
      iconButton("close", text("notice-dismiss"), () => fill(bar)),
    );
  });
  return bar;
}
