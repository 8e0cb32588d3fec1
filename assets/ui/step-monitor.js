// What the agent is doing, in one line. It opens on the six stages, the gate's verdict and the redacted picture.

import { on, send } from "./bridge.js";
import { button, element, fill, icon } from "./dom.js";
import { countChips } from "./hidden-counts.js";
import { levelInWords } from "./privacy-level.js";
import { duration, sentence, text } from "./translations.js";

/** @import { Stage } from "./messages.js" */

/** @type {Stage[]} */
export const STAGES = ["capture", "vision", "sanitize", "gate", "plan", "execute"];

export function monitor() {
  const line = element("span", {}, text("monitor-idle"));
  const more = element("div", { hidden: "" }, stages(), request());
  const toggle = button(
    "quiet",
    () => toggle.setAttribute("aria-expanded", String(!more.toggleAttribute("hidden"))),
    line,
    icon("down"),
  );
  toggle.setAttribute("aria-expanded", "false");
  toggle.title = text("monitor-details");
  const folded = element(
    "section",
    { class: "monitor", "aria-label": text("monitor-label"), hidden: "" },
    toggle,
    more,
  );
  let [hiddenCount, last] = [0, text("monitor-idle")];
  on("started", () => folded.removeAttribute("hidden"));
  on("began", ({ stage }) => fill(line, text(`monitor-${stage}`)));
  on("gated", ({ redactions }) => {
    hiddenCount = Object.values(redactions).reduce((sum, count) => sum + count, 0);
  });
  on("sent", ({ staysHere }) => {
    const sent = hiddenCount > 0 ? text("monitor-sent", { count: hiddenCount }) : text("monitor-sent-plain");
    last = staysHere ? text("monitor-kept-here") : sent;
  });
  on("question", () => fill(line, last));
  on("finished", () => fill(line, last));
  on("cleared", () => {
    [folded.hidden, last] = [true, text("monitor-idle")];
    fill(line, last);
  });
  return folded;
}

function stages() {
  const cells = STAGES.map((stage) => element("li", { "data-stage": stage }));
  /**
   * @param {Stage} stage
   * @param {"idle" | "running" | "ended"} state
   */
  const set = (stage, state, millis = 0) => {
    const time = state === "ended" ? duration(millis) : text(`stage-${state}`);
    const cell = cells[STAGES.indexOf(stage)];
    if (!cell) return;
    cell.className = state;
    fill(cell, element("span", {}, text(`stage-${stage}`)), " ", element("span", { class: "time" }, time));
  };
  /** @param {(cell: HTMLElement | undefined) => boolean} chosen */
  const reset = (chosen = () => true) => {
    for (const stage of STAGES.filter((_, index) => chosen(cells[index]))) set(stage, "idle");
  };

  let step = 0;
  on("began", ({ n, stage }) => {
    if (n !== step) reset();
    step = n;
    set(stage, "running");
  });
  on("ended", ({ stage, millis }) => set(stage, "ended", millis));
  on("finished", () => reset((cell) => cell?.className === "running"));
  on("started", () => reset());
  on("cleared", () => reset());
  reset();
  return element("ol", { class: "stages" }, ...cells);
}

function request() {
  const picture = element("img", { alt: "" });
  const frame = button("picture", () => send({ type: "togglePreview" }));
  frame.setAttribute("aria-label", text("picture-enlarge"));
  const verdict = element("p", { class: "verdict" });
  const counts = element("ul", { class: "counts", "aria-label": text("gate-hidden") });
  const sent = element("p", { class: "sent muted" });
  const facts = element("div", { class: "facts" }, verdict, sent);
  const card = element("div", { class: "request", hidden: "" }, frame, facts, counts);

  on("gated", (gated) => {
    card.hidden = false;
    if (gated.picture) picture.src = gated.picture;
    fill(frame, gated.picture ? picture : text("picture-none"));
    verdict.dataset.verdict = gated.verdict;
    verdict.title = gated.privacy ? `${levelInWords(gated.privacy)}\n${gated.reason}` : gated.reason;
    const ruling = text(`gate-${gated.verdict}`);
    const level = gated.privacy && text(`level-${gated.privacy.level}`).toLowerCase();
    const words = level ? text("gate-at-level", { verdict: ruling, level }) : ruling;
    fill(verdict, element("strong", {}, words), sentence(gated.reason));
    fill(counts, ...countChips(gated.redactions));
    fill(sent);
  });
  on("sent", ({ destination, staysHere }) => {
    sent.title = staysHere ? text("monitor-kept-here") : text("monitor-destination", { destination });
    fill(sent, sent.title);
  });
  on("cleared", () => {
    card.hidden = true;
    picture.removeAttribute("src");
  });
  return card;
}
