// Messages at the top of the panel, one for each topic, and the state of the on-device models.

import { on, send } from "./bridge.js";
import { button, element, fill, iconButton } from "./dom.js";
import { sentence, size, text } from "./words.js";

/** @import { Child } from "./dom.js" */

const list = element("div", { class: "notices" });
/** @type {Map<string, HTMLElement>} */
const shown = new Map();

export function notices() {
  on("notice", (notice) => {
    const message = notice.text && element("p", {}, sentence(notice.text));
    show(notice.topic, message ? dismissible(notice.problem, message) : null);
  });

  const bar = element("progress", { "aria-label": text("models.fetching") });
  const figures = element("p", { class: "muted" });
  const heading = element("strong", {}, text("models.fetching"));
  const download = element("div", { class: "notice" }, element("div", {}, heading, bar, figures));
  on("models", (models) => {
    if (models.state === "fetching") {
      bar.max = Math.max(models.totalBytes, 1);
      bar.value = models.doneBytes;
      const [done, total] = [size(models.doneBytes), size(models.totalBytes)];
      fill(figures, text("models.progress", { part: models.part, done, total }));
      show("models", download);
    } else {
      show("models", models.state === "ready" && models.problems.length > 0 ? degraded(models.problems) : null);
    }
  });
  return list;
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
  notice.append(iconButton("close", text("notice.dismiss"), () => notice.remove()));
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
      element("summary", {}, text("models.degraded")),
      ...details,
      button("small", () => send({ type: "fetchModels" }), text("models.retry")),
    ),
  );
}
