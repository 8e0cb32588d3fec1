// The agent bar, where a goal is typed.

import { follow, on, send } from "./bridge.js";
import { button, element, fill, iconButton, isPlainEnter } from "./dom.js";
import { text } from "./translations.js";

/** @import { Work } from "./messages.js" */

const MAX_GOAL_CHARS = 5000;

export function agentBar() {
  const field = element("textarea", { rows: "1", "aria-label": text("goal-label"), spellcheck: "false" });
  const run = button("primary", () => send({ type: "runGoal", goal: field.value.trim() }), text("goal-run"));
  const complaint = element("p", { class: "complaint", role: "alert" });
  /** @type {Work | undefined} */
  let work;
  let followUp = false;
  let modelsReady = false;

  const refresh = () => {
    const length = [...field.value.trim()].length;
    const tooLong = length > MAX_GOAL_CHARS;
    fill(complaint, tooLong && text("goal-too-long", { limit: MAX_GOAL_CHARS, length }));
    field.readOnly = work !== undefined && work !== "goal";
    run.disabled = field.readOnly || tooLong || length === 0;
    fill(run, text(work === "goal" ? "goal-correct" : "goal-run"));
    if (!work) field.placeholder = text(followUp ? "goal-follow-up" : "goal-hint");
    else if (!modelsReady && work !== "routine") field.placeholder = text("goal-waiting");
    else field.placeholder = text(work === "goal" ? "goal-correction" : "goal-working");
    field.style.height = "0";
    field.style.height = `${field.scrollHeight}px`;
  };

  field.addEventListener("input", refresh);
  field.addEventListener("keydown", (event) => {
    if (!isPlainEnter(event)) return;
    event.preventDefault();
    run.click();
  });
  let demoGoal = "";
  on("demo", ({ goal }) => {
    field.value = demoGoal = goal;
    refresh();
  });
  on("page", ({ isDemo, security }) => {
    if (isDemo || security === "unknown" || !demoGoal || field.value !== demoGoal) return;
    field.value = demoGoal = "";
    refresh();
  });
  on("quote", ({ words }) => {
    if (!field.readOnly) field.value = `${text("goal-quote", { words })} ${field.value}`;
    refresh();
  });
  new ResizeObserver(() => requestAnimationFrame(refresh)).observe(complaint);
  on("models", ({ state }) => {
    modelsReady ||= state === "ready";
    refresh();
  });
  recallGoals(field, refresh);
  on("started", (started) => {
    [work, followUp] = [started.work, true];
    if (started.goal !== null && work !== "routine") field.value = "";
    refresh();
  });
  on("finished", () => {
    work = undefined;
    refresh();
  });
  on("cleared", () => {
    [work, followUp] = [undefined, false];
    refresh();
  });
  // The interface loads anew for another language, and what has been typed must not go with it.
  on("reload", () => {
    history.replaceState(field.value, "");
    location.reload();
  });
  on("replayed", () => {
    field.value = history.state ?? field.value;
    history.replaceState(null, "");
    refresh();
  });
  on("focus", (focus) => focus.on === "agent" && field.focus());
  const attach = iconButton("attach", text("goal-attach"), () => send({ type: "chooseAttachments" }));
  const bar = element("div", { class: "bar" }, field, attach, run);
  return element("div", { class: "agent-bar" }, complaint, attachments(), bar);
}

/**
 * The arrow keys go through earlier goals, while the field is empty or holds one of them.
 * @param {HTMLTextAreaElement} field
 * @param {() => void} changed
 */
function recallGoals(field, changed) {
  /** @type {string[]} The latest comes first. */
  let earlier = [];
  follow("goals", ({ goals }) => {
    earlier = [...new Set(goals.map(({ goal }) => goal).reverse())];
  });
  /** @param {string} goal */
  const recall = (goal) => {
    field.value = goal;
    field.focus();
    changed();
  };
  field.addEventListener("keydown", (event) => {
    const [by, place] = [{ ArrowUp: 1, ArrowDown: -1 }[event.key], earlier.indexOf(field.value)];
    if (!by || field.readOnly || event.isComposing || (field.value && place < 0)) return;
    event.preventDefault();
    recall(earlier[Math.min(place + by, earlier.length - 1)] ?? "");
  });
  addEventListener("recall", (event) => recall(/** @type {CustomEvent<string>} */ (event).detail));
}

/** The files that the next goal will have. */
function attachments() {
  const list = element("ul", { class: "attachments", "aria-label": text("goal-attachments") });
  on("attachments", ({ names }) => {
    const item = (/** @type {string} */ name, /** @type {number} */ index) => {
      const detach = iconButton("close", text("goal-detach", { name }), () => send({ type: "detach", index }));
      return element("li", {}, element("span", { class: "name" }, name), detach);
    };
    fill(list, ...names.map(item));
  });
  return list;
}
