// The task so far: goals, steps and how each goal ended.

import { follow, on, send } from "./bridge.js";
import { button, element, fill, icon, iconButton } from "./dom.js";
import { fillButton } from "./password-bars.js";
import { queryResult, savedExport } from "./query-result.js";
import { routineProgress, routineResults } from "./routine-progress.js";
import { STAGES } from "./step-monitor.js";
import { duration, sentence, text } from "./translations.js";

/** @import { Updates } from "./types.js" */

/** How far from the end, in pixels, the reader still counts as following along. */
const NEAR_THE_END = 40;
const ROOM_FOR_OFFERS = 760;

export function conversation() {
  const welcome = element(
    "div",
    { class: "welcome" },
    element("h2", {}, text("panel-empty-heading")),
    element("p", { class: "muted" }, text("panel-empty")),
  );
  const log = element("div", { class: "log", role: "log", "aria-label": text("log-label") });
  const resume = button("primary", () => send({ type: "resume" }), text("outcome-resume"));
  const save = button("", () => send({ type: "draftRoutine", routine: null }), text("outcome-save"));
  const signIn = fillButton("words");
  const tokens = element("p", { class: "tokens muted" });
  const content = element("div", {}, welcome, log, routineProgress(), tokens, demoSites());
  const pane = element("div", { class: "conversation" }, content);
  followTheEnd(pane, content);

  let relaying = false;
  on("started", ({ goal, attached, work }) => {
    const relayed = work === "relayed";
    welcome.hidden = true;
    resume.remove();
    save.remove();
    signIn.remove();
    const note = text(relayed ? "log-relayed" : "log-resumed");
    if (!(relayed && relaying) && work !== "recording")
      log.append(element("p", { class: goal === null ? "resumed muted" : "goal" }, goal ?? note));
    log.append(...attached.map((name) => element("p", { class: "resumed muted" }, text("log-attached", { name }))));
    relaying = relayed;
    pane.scrollTop = pane.scrollHeight;
  });
  /** @type {HTMLElement[]} The receipts that no step has taken yet. */
  const receipts = [];
  let sentCount = 0;
  on("sent", ({ receipt: id }) => {
    sentCount += 1;
    receipts.push(
      iconButton("receipt", text("log-receipt", { n: sentCount }), () => send({ type: "showReceipt", id })),
    );
  });
  /** @type {HTMLElement[]} What the step that is under way has produced. */
  const results = [];
  on("computed", (result) => results.push(queryResult(result)));
  on("saved", (saved) => results.push(savedExport(saved)));
  on("results", (rows) => results.push(routineResults(rows)));
  on("recorded", ({ step: summary }) => log.append(step({ summary, rationale: null, problem: null, timings: {} }, [])));
  on("step", (done) => log.append(step(done, receipts.splice(0)), ...results.splice(0)));
  on("finished", (ended) => {
    log.append(...results.splice(0));
    if (ended.text !== null || ended.resumable)
      log.append(
        outcome(
          ended,
          ended.resumable ? [resume, isUsersTurn(ended) && signIn] : [ended.canSave && save],
          receipts.splice(0),
        ),
      );
  });
  on("used", (used) => {
    const [input, output] = [used.inputTokens.toLocaleString(), used.outputTokens.toLocaleString()];
    const cost = used.costUsd?.toLocaleString("en", {
      style: "currency",
      currency: "USD",
      maximumSignificantDigits: 2,
    });
    fill(tokens, text("status-tokens", { input, output }), cost ? ` · ${text("status-cost", { cost })}` : null);
  });
  on("cleared", () => {
    relaying = false;
    sentCount = receipts.length = results.length = 0;
    fill(tokens);
    welcome.hidden = false;
    fill(log);
  });
  return pane;
}

/**
 * @param {HTMLElement} pane
 * @param {HTMLElement} content
 */
function followTheEnd(pane, content) {
  let hiddenHeight = 0;
  const resized = new ResizeObserver(() => {
    if (hiddenHeight - pane.scrollTop < NEAR_THE_END) pane.scrollTop = pane.scrollHeight;
    hiddenHeight = pane.scrollHeight - pane.clientHeight;
  });
  resized.observe(pane);
  resized.observe(content);
}

/**
 * @param {Omit<Updates["step"], "type">} step
 * @param {HTMLElement[]} receipts
 */
function step({ summary, rationale, problem, timings }, receipts) {
  const timed = STAGES.filter((stage) => stage in timings).map((stage) => ({ stage, millis: timings[stage] ?? 0 }));
  const total = timed.reduce((sum, { millis }) => sum + millis, 0);
  const parts = timed.map(({ stage, millis }) =>
    text("log-timing", { stage: text(`stage-${stage}`), time: duration(millis) }),
  );
  const what = element(
    "span",
    { class: "what" },
    sentence(summary),
    problem && element("em", {}, sentence(problem)),
    rationale && element("span", { class: "why" }, rationale),
  );
  const details = element(
    "details",
    {},
    element("summary", {}, what, timed.length > 0 && element("span", { class: "time" }, duration(total))),
    element("p", {}, parts.join(" · ")),
  );
  return element("div", { class: "step" }, details, ...receipts);
}

/**
 * @param {Updates["finished"]} ended
 * @param {(HTMLElement | false)[]} next What the user can do with it.
 * @param {HTMLElement[]} receipts
 */
function outcome(ended, next, receipts) {
  const interruption = ended.interruption ?? (ended.text === null ? "stopped" : null);
  const isYours = interruption === "handed-over" || interruption === "taken-over";
  const status = isYours ? "yours" : (interruption ?? ended.status);
  const told = status === "done" ? ended.text : sentence(ended.text ?? "");
  const words = isYours ? text("outcome-yours-note") : !interruption && told;
  return element(
    "div",
    { class: "outcome", "data-status": status },
    element("header", {}, element("h3", {}, text(`outcome-${status}`)), ...receipts),
    words && element("p", {}, words),
    ...next,
  );
}

/** @param {Updates["finished"]} ended */
function isUsersTurn({ status, interruption }) {
  return status === "needs_human" || interruption === "handed-over";
}

/** All the sites before a task, and the others after it. They go once the user turns to a real site. */
function demoSites() {
  const sites = element("nav", { class: "demo", "aria-label": text("demo-label"), hidden: "" });
  /** @type {Updates["demo"] | undefined} */
  let demo;
  let hasNoModel = false;
  follow("preferences", (chosen) => ({ hasNoModel } = chosen));
  /** @param {"demo-heading" | "demo-next"} heading */
  const offer = (heading) => {
    if (!demo) return;
    const { titles, current } = demo;
    const offers = titles.map((title, site) => {
      const open = button("", () => send({ type: "openDemo", site }), element("span", {}, title), icon("forward"));
      open.setAttribute("aria-current", String(site === current));
      return (heading === "demo-heading" || site !== current) && open;
    });
    const connect = heading === "demo-next" &&
      hasNoModel && [
        element("p", { class: "muted" }, text("demo-connect")),
        button("connect", () => send({ type: "showSheet", sheet: "providers" }), text("start-connect")),
      ];
    const list = element("details", {}, element("summary", {}, text(heading)), ...offers);
    // In a low window the offers would push the answer out of sight.
    list.open = heading === "demo-heading" || innerHeight > ROOM_FOR_OFFERS;
    fill(sites, ...(list.open && connect ? connect : []), list, ...(!list.open && connect ? connect.slice(1) : []));
    sites.hidden = false;
  };

  on("demo", (opened) => {
    demo = opened;
    offer("demo-heading");
  });
  on("page", ({ isDemo, security }) => {
    if (isDemo || security === "unknown") return;
    [demo, sites.hidden] = [undefined, true];
  });
  on("cleared", () => offer("demo-heading"));
  on("finished", ({ resumable }) => resumable || offer("demo-next"));
  on("started", () => {
    sites.hidden = true;
  });
  return sites;
}
