// All the text of a request, on the screen or off it, with the rule behind each part.

import { isWorking } from "./bridge.js";
import { button, element, fill } from "./dom.js";
import { waysToShow, wayToPause, whereabouts, whyHidden, whyKept } from "./rule-explanations.js";
import { text } from "./translations.js";

/** @import { PlanRequest, PreviewMask } from "./messages.js" */
/** @import { SentElement, Updates } from "./types.js" */

/** @param {Updates["preview"]} preview */
export function sentText(preview) {
  const { request } = preview;
  const masks = Map.groupBy(preview.masks, (mask) => mask.element);
  const groups = Map.groupBy(request.sanitizedContext.elements, ({ bbox }) => whereabouts(bbox, request));
  const lists = /** @type {const} */ (["above", "within", "beside", "below"]).map((where) => {
    const rows = groups.get(where)?.map((sent) => row(preview, sent, masks.get(sent.id) ?? []));
    return rows ? card(text(`text-${where}`), element("ol", {}, ...rows)) : null;
  });
  const none = groups.size === 0 && element("p", { class: "card muted" }, text("text-none"));
  const content = element("div", {}, about(request), ...lists, none, legend(request), whole(request));
  return element(
    "div",
    { class: "sent-text", tabindex: "0", role: "group", "aria-label": text("preview-text") },
    content,
  );
}

/**
 * @param {string} heading
 * @param {HTMLElement} content
 */
function card(heading, content) {
  return element("section", { class: "card", "aria-label": heading }, element("h3", {}, heading), content);
}

/** @param {[string, string][]} entries */
function pairs(entries) {
  return element("dl", {}, ...entries.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

/** @param {PlanRequest} request */
function about({ goal, sanitizedContext: { title, url, tabs = [] } }) {
  /** @type {[string, string][]} */
  const facts = [
    [text("text-title"), title],
    [text("text-address"), url],
    [text("text-tabs"), tabs.map((tab) => tab.title).join(" · ")],
    [text("text-goal"), goal],
  ];
  return element("div", { class: "card" }, pairs(facts.filter(([, value]) => value)));
}

/**
 * @param {Updates["preview"]} preview
 * @param {SentElement} sent
 * @param {PreviewMask[]} masks
 */
function row(preview, { id, role, name, value, checked, options, context }, masks) {
  const remarks = [options?.join(" / "), context].map((words) =>
    words ? element("p", { class: "muted" }, words) : null,
  );
  const words = [checked === undefined ? "" : checked ? "☑" : "☐", name, value && `“${value}”`].filter(Boolean);
  const ways = element("div", { class: "ways" });
  const hidden = masks.map((mask) => {
    const made = button(
      "chip",
      () => {
        const opens = made.ariaExpanded !== "true";
        for (const other of hidden) other.ariaExpanded = String(opens && other === made);
        fill(ways, ...(!opens ? [] : isWorking() ? [wayToPause()] : waysToShow(preview, mask)));
      },
      whyHidden(mask),
    );
    made.ariaExpanded = "false";
    return made;
  });
  const kept = whyKept(preview, id);
  return element(
    "li",
    {},
    element("span", { class: "muted role" }, role),
    element("div", {}, element("p", {}, words.join(" ")), ...remarks),
    element("div", { class: "rules" }, ...hidden, ways, kept && element("p", { class: "muted" }, kept)),
  );
}

/** @param {PlanRequest} request */
function legend(request) {
  /** @type {[string, string][]} */
  const told = Object.entries(request.legend).map(([placeholder, { label, origin, owners = [] }]) => [
    placeholder,
    [label, ...owners, origin].filter(Boolean).join(" · "),
  ]);
  return told.length > 0 && card(text("text-legend"), pairs(told));
}

/** @param {PlanRequest} request */
function whole(request) {
  const json = JSON.stringify({ ...request, screenshot: request.screenshot && text("text-elided") }, null, 2);
  return element("details", { class: "card" }, element("summary", {}, text("text-whole")), element("pre", {}, json));
}
