// A routine in the panel: the steps as they are recorded, the rows as they run, and the results.

import { on, send } from "./bridge.js";
import { button, element, fill } from "./dom.js";
import { table } from "./query-result.js";
import { text } from "./translations.js";

/** @import { Updates } from "./types.js" */

/** It shows only while a routine runs or is recorded. */
export function routineProgress() {
  const place = element("div", { class: "routine-progress", role: "status", hidden: "" });
  on("started", ({ work }) => {
    place.hidden = work !== "recording";
    const finish = button("primary", () => send({ type: "toggleRecording" }), text("record-finish"));
    fill(
      place,
      element("strong", {}, text("record-heading")),
      element("p", { class: "muted" }, text("record-note")),
      finish,
    );
  });
  on("row", ({ number, count, values, status }) => {
    const bar = element("progress", { max: String(count), "aria-label": text("row-progress", { number, all: count }) });
    bar.value = status === "running" ? number - 1 : number;
    fill(
      place,
      element("strong", {}, text("row-progress", { number, all: count })),
      bar,
      element("p", { class: "muted" }, values),
    );
    place.hidden = false;
  });
  for (const type of /** @type {const} */ (["finished", "cleared"])) {
    on(type, () => {
      place.hidden = true;
    });
  }
  return place;
}

/** @param {Updates["results"]} results */
export function routineResults(results) {
  const exporter = (/** @type {boolean} */ asCsv) =>
    button("small", () => send({ type: "exportResults", asCsv }), text(asCsv ? "audit-csv" : "results-xlsx"));
  return element(
    "section",
    { class: "result", "aria-label": text("results-heading") },
    element("h3", {}, text("results-heading")),
    table(results),
    element("div", { class: "row" }, exporter(false), exporter(true)),
  );
}
