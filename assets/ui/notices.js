// Messages at the top of the panel, one for each topic, and the state of the on-device models.

import { on, send } from "./bridge.js";
import { button, element, fill, iconButton } from "./dom.js";
import { sentence, size, text } from "./translations.js";

/** @import { Child } from "./dom.js" */
/** @import { Updates } from "./types.js" */

const list = element("div", { class: "notices" });
/** @type {Map<string, HTMLElement>} */
const shown = new Map();

export function notices() {
  on("notice", ({ topic, text: words, problem, sheet }) => {
    const openSheet = sheet && button("small", () => send({ type: "showSheet", sheet }), text("notice-open"));
    show(topic, words ? dismissible(problem, element("p", {}, sentence(words)), openSheet) : null);
  });

  const fetching = element("div", { class: "notice fetching" }, modelDownload());
  on("models", (models) => {
    if (models.state === "fetching") show("models", fetching);
    else show("models", models.state === "ready" && models.problems.length > 0 ? degraded(models.problems) : null);
  });
  on("download", showDownload);
  return list;
}

export function modelDownload() {
  const bar = element("progress", { "aria-label": text("models-fetching") });
  const figures = element("p", { class: "muted" });
  on("models", (models) => {
    if (models.state !== "fetching") return;
    bar.max = Math.max(models.totalBytes, 1);
    bar.value = models.doneBytes;
    fill(
      figures,
      text("models-progress", { part: models.part, done: size(models.doneBytes), total: size(models.totalBytes) }),
    );
  });
  return element("div", { class: "model-download" }, element("strong", {}, text("models-fetching")), bar, figures);
}

/** @param {Updates["download"]} download */
function showDownload({ id, name, progress, stage }) {
  const topic = `download ${id}`;
  const words = element("p", {}, text(`download-${stage}`, { name }));
  if (stage !== "running") {
    const open = button("small", () => send({ type: "openDownload", name }), text("downloads-open"));
    const folder = button("small", () => send({ type: "showDownloadsFolder" }), text("downloads-show"));
    const choices = stage === "saved" && element("div", {}, open, " ", folder);
    return show(topic, stage === "cancelled" ? null : dismissible(stage === "failed", words, choices));
  }
  const bar = shown.get(topic)?.querySelector("progress") ?? element("progress", { "aria-label": name });
  bar.value = progress;
  if (shown.has(topic)) return;
  const cancel = iconButton("close", text("downloads-cancel", { name }), () => send({ type: "cancelDownload", id }));
  show(topic, element("div", { class: "notice", role: "status" }, element("div", {}, words, bar), cancel));
}

/**
 * @param {string} topic
 * @param {HTMLElement | null} notice
 */
function show(topic, notice) {
  if (shown.get(topic) === notice) return;
  shown.get(topic)?.remove();
  shown.delete(topic);
  if (!notice) return;
  shown.set(topic, notice);
  list.prepend(notice);
}

/**
 * @param {boolean} problem
 * @param {Child[]} content
 */
function dismissible(problem, ...content) {
  const look = problem ? { class: "notice problem", role: "alert" } : { class: "notice", role: "status" };
  const notice = element("div", look, element("div", {}, ...content));
  notice.append(iconButton("close", text("notice-dismiss"), () => notice.remove()));
  return notice;
}

/** @param {string[]} problems */
function degraded(problems) {
  const details = problems.map((problem) => element("p", {}, sentence(problem)));
  return dismissible(
    true,
    element(
      "details",
      {},
      element("summary", {}, text("models-degraded")),
      ...details,
      button("small", () => send({ type: "fetchModels" }), text("models-retry")),
    ),
  );
}
