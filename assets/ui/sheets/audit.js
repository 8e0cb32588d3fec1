// The audit timeline, newest task first.

import { on, send } from "../bridge.js";
import { button, element, fill } from "../dom.js";
import { countChips } from "../hidden-counts.js";
import { levelInWords } from "../privacy-level.js";
import { isMessage, text } from "../translations.js";
import { drastic, input, note, showSheet } from "./sheet.js";

/** @import { AuditEntry } from "../messages.js" */
/** @import { WordedAuditEntry } from "../types.js" */

export function open() {
  const search = input(text("audit-search"), { type: "search", placeholder: text("audit-search") });
  const timeline = element("div", { class: "timeline" });
  const clear = () => {
    search.value = "";
    send({ type: "clearAudit" });
  };
  const tools = element(
    "div",
    { class: "row" },
    search,
    button("", () => send({ type: "exportAudit", asCsv: false }), text("audit-json")),
    button("", () => send({ type: "exportAudit", asCsv: true }), text("audit-csv")),
    drastic(text("audit-clear"), text("audit-clear-ask"), clear),
  );
  const gone = showSheet(text("audit-heading"), note(text("audit-intro")), tools, timeline);

  on(
    "audit",
    ({ words, entries, more }) => {
      if (words !== search.value) return;
      const goals = Map.groupBy(entries, ({ task, goal }) => `${task} ${goal}`);
      const empty =
        entries.length === 0 && element("p", { class: "card muted" }, text(words ? "audit-no-match" : "audit-none"));
      fill(
        timeline,
        ...[...goals.values()].map(goalCard),
        empty,
        more && note(text("audit-more", { count: entries.length })),
      );
    },
    gone,
  );
  search.addEventListener("input", () => send({ type: "searchAudit", words: search.value }));
  send({ type: "searchAudit", words: "" });
  search.focus();
}

/** @param {AuditEntry[]} entries Newest first. */
function goalCard(entries) {
  const inOrder = entries.toReversed();
  const day = new Date(inOrder[0]?.time ?? 0).toLocaleDateString(text("app-locale"), { dateStyle: "medium" });
  /** @param {"origin" | "model"} column */
  const all = (column) => [...new Set(inOrder.map((entry) => entry[column]))];
  return element(
    "article",
    { class: "card" },
    element("h3", {}, inOrder[0]?.goal || text("audit-no-goal")),
    note([day, ...all("origin"), ...all("model")].filter(Boolean).join(" · ")),
    element("ol", {}, ...inOrder.map(entryRow)),
  );
}

/** @param {AuditEntry} entry */
function entryRow(entry) {
  const { time, event, detail, result, hidden, level, reason } = /** @type {WordedAuditEntry} */ (entry);
  const asked = `asked-${detail}`;
  return element(
    "li",
    { "data-result": result },
    element("time", { class: "time" }, new Date(time).toLocaleTimeString(text("app-locale"), { hourCycle: "h23" })),
    element(
      "div",
      {},
      ...(event === "approval"
        ? [text(isMessage(asked) ? asked : "asked-other")]
        : [text(`event-${event}`), " ", element("span", { class: "muted" }, detail.replaceAll("_", " "))]),
      level && reason ? element("p", {}, levelInWords({ level, reason })) : null,
      element("ul", { class: "counts" }, ...countChips(hidden)),
    ),
    element("strong", {}, text(`result-${result}`)),
  );
}
