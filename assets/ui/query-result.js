// What a query gave, with the rows behind it, and what an export saved.

import { button, element, fill, icon } from "./dom.js";
import { sentence, text } from "./translations.js";

/** @import { TableView } from "./messages.js" */
/** @import { Updates } from "./types.js" */

/** @param {TableView} view */
export function table({ headings, numeric, rows, picked }) {
  /** @param {"th" | "td"} tag @param {string[]} cells */
  const row = (tag, cells) =>
    element("tr", {}, ...cells.map((cell, at) => element(tag, numeric[at] ? { class: "number" } : {}, cell)));
  return element(
    "div",
    { class: "rows", tabindex: "0" },
    element(
      "table",
      {},
      element("thead", {}, row("th", headings)),
      element("tbody", {}, ...rows.map((cells) => row("td", cells))),
    ),
    picked > rows.length && element("p", { class: "muted" }, text("query-more-rows", { count: picked - rows.length })),
  );
}

/**
 * Its rows are built only when they are asked for.
 * @param {TableView} view
 */
function rowsBehind(view) {
  const words = text("query-rows-behind", { picked: view.picked, count: view.total });
  const rows = element("div");
  const toggle = button(
    "disclosure",
    () => {
      const opens = !rows.hasChildNodes();
      fill(rows, opens && table(view));
      toggle.setAttribute("aria-expanded", String(opens));
    },
    view.title ? `${words} · ${view.title}` : words,
    icon("down"),
  );
  toggle.setAttribute("aria-expanded", "false");
  return element("div", {}, toggle, rows);
}

/**
 * Tabs part the cells, so that a spreadsheet takes them apart.
 * @param {string[][]} rows
 */
function copy(rows) {
  const inert = (/** @type {string} */ cell) =>
    (/^\s*([=+@]|-.*[(=!|])/.test(cell) ? `'${cell}` : cell).replace(/\s+/g, " ");
  const write = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", rows.map((cells) => cells.map(inert).join("\t")).join("\n"));
    event.preventDefault();
  };
  document.addEventListener("copy", write);
  document.execCommand("copy");
  document.removeEventListener("copy", write);
}

/** @param {Updates["computed"]} result */
export function queryResult({ answer, sources, notes }) {
  const isFigure = answer && answer.headings.length === 1 && answer.rows.length <= 1;
  const figure = answer?.rows[0]?.[0] || text("query-nothing");
  const isWhole = answer && answer.rows.length === answer.picked;
  const copier =
    isWhole &&
    button("small", () => copy(isFigure ? answer.rows : [answer.headings, ...answer.rows]), text("query-copy"));
  return element(
    "section",
    { class: "result", "aria-label": text("query-result") },
    element("header", {}, isFigure ? element("strong", {}, figure) : element("h3", {}, text("query-result")), copier),
    answer && !isFigure && table(answer),
    ...notes.map((note) => element("p", { class: note.doubt ? "doubt" : "muted" }, sentence(note.text))),
    ...sources.map(rowsBehind),
  );
}

/** @param {Updates["saved"]} saved */
export function savedExport({ path, notes }) {
  return element(
    "section",
    { class: "result" },
    path !== null && element("p", {}, text("export-saved", { path })),
    ...notes.map((note) => element("p", { class: path === null ? "doubt" : "muted" }, note)),
  );
}
