// The agent bar, where a goal is typed.

import { on, send } from "./bridge.js";
import { button, element, fill, iconButton, isPlainEnter } from "./dom.js";
import { text } from "./translations.js";

const MAX_GOAL_CHARS = 5000;

export function agentBar() {
  const field = element("textarea", { rows: "1", "aria-label": text("goal-label"), spellcheck: "false" });
  const run = button("primary", () => send({ type: "runGoal", goal: field.value.trim() }), text("goal-run"));
  const complaint = element("p", { class: "complaint", role: "alert" });
  let working = false;
  let followUp = false;
  let modelsReady = false;

  const refresh = () => {
    const length = [...field.value.trim()].length;
    const tooLong = length > MAX_GOAL_CHARS;
    fill(complaint, tooLong && text("goal-too-long", { limit: MAX_GOAL_CHARS, length }));
    run.disabled = working || tooLong || length === 0;
    // The agent's clicks move the keyboard to the page, so words typed here meanwhile could land there.
    field.readOnly = working;
    if (working) field.placeholder = text(modelsReady ? "goal-working" : "goal-waiting");
    else field.placeholder = text(followUp ? "goal-follow-up" : "goal-hint");
    field.style.height = "0";
    field.style.height = `${field.scrollHeight}px`;
  };

  field.addEventListener("input", refresh);
  field.addEventListener("keydown", (event) => {
    if (!isPlainEnter(event)) return;
    event.preventDefault();
    run.click();
  });
  on("demo", ({ goal }) => {
    field.value = goal;
    refresh();
  });
  on("models", ({ state }) => {
    modelsReady ||= state === "ready";
    refresh();
  });
  on("started", ({ goal }) => {
    working = followUp = true;
    if (goal !== null) field.value = "";
    refresh();
  });
  on("finished", () => {
    working = false;
    refresh();
  });
  on("cleared", () => {
    working = followUp = false;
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
