// Approvals, private input and the request for a file.

import { on, send } from "./bridge.js";
import { passwordEntry } from "./document-lock.js";
import { armed, button, element, fill, isPlainEnter } from "./dom.js";
import { sentence, text } from "./translations.js";

/** @import { Approval } from "./types.js" */
/** @typedef {(agreed: boolean, value?: string) => void} Answer */

export function questions() {
  const place = element("div", { class: "questions" });
  const focus = () => {
    // Never a button: a stray Enter or Space must do nothing.
    const target = place.querySelector("input") ?? place.querySelector("section");
    target?.focus();
  };

  on("question", ({ id, question }) => {
    /** @type {Answer} */
    const answer = (agreed, value) => send({ type: "answer", question: id, agreed, value: value ?? null });
    if (question.kind === "approval") fill(place, approval(question, answer));
    else fill(place, { input: privateInput, password, file }[question.kind](question.prompt, answer));
    focus();
  });
  on("focus", (wanted) => wanted.on === "agent" && focus());
  on("questionClosed", () => fill(place));
  on("cleared", () => fill(place));
  return place;
}

/**
 * @param {string} heading
 * @param {Answer} answer
 * @param {(HTMLElement | false)[]} content
 */
function card(heading, answer, ...content) {
  const attributes = { class: "question", role: "alertdialog", tabindex: "-1", "aria-label": heading };
  const made = element(
    "section",
    { ...attributes, "aria-describedby": "asked" },
    element("h2", {}, heading),
    ...content,
  );
  made.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && answer(false));
  return made;
}

/**
 * @param {Approval} approval
 * @param {Answer} answer
 */
function approval({ of, reason, values, destination }, answer) {
  const approve = armed(button("primary", () => answer(true), text("question-approve")));
  approve.setAttribute("aria-keyshortcuts", "Alt+Y");

  const rows = values.flatMap(([label, value]) => [
    element("dt", {}, label),
    value ? element("dd", {}, value) : element("dd", { class: "muted" }, text("question-empty")),
  ]);
  const made = card(
    text(`question-${of}`),
    answer,
    element(
      "div",
      { class: "asked", id: "asked", tabindex: "0" },
      element("p", {}, sentence(reason)),
      rows.length > 0 && element("dl", { "aria-label": text("question-values") }, ...rows),
    ),
    // Outside the part that scrolls, so that no length of page text can push it out of sight.
    destination !== null &&
      element("p", { class: "destination" }, text("question-destination"), " ", element("strong", {}, destination)),
    choices(
      text("question-keys"),
      button("", () => answer(false), text("question-deny")),
      approve,
    ),
  );
  made.addEventListener("keydown", (event) => {
    if (event.altKey && event.code === "KeyY" && !event.repeat) approve.click();
  });
  return made;
}

/**
 * @param {string} prompt
 * @param {Answer} answer
 */
function privateInput(prompt, answer) {
  const field = element("input", {
    "aria-label": text("question-input-label"),
    autocomplete: "off",
    spellcheck: "false",
  });
  const use = button("primary", () => answer(true, field.value.trim()), text("question-use"));
  use.disabled = true;
  field.addEventListener("input", () => {
    use.disabled = !field.value.trim();
  });
  field.addEventListener("keydown", (event) => isPlainEnter(event) && use.click());
  const note = element("p", { class: "note muted" }, text("question-input-note"));
  return card(text("question-input"), answer, asked(prompt), field, note, choices("", cancel(answer), use));
}

/**
 * @param {string} prompt
 * @param {Answer} answer
 */
function password(prompt, answer) {
  const { field, unlock } = passwordEntry((typed) => answer(true, typed));
  unlock.classList.remove("small");
  const note = element("p", { class: "note muted" }, text("password-note"));
  return card(text("password-label"), answer, asked(prompt), field, note, choices("", cancel(answer), unlock));
}

/**
 * @param {string} prompt
 * @param {Answer} answer
 */
function file(prompt, answer) {
  const choose = button("primary", () => answer(true), text("question-choose"));
  const note = element("p", { class: "note muted" }, text("question-file-note"));
  return card(text("question-file"), answer, asked(prompt), note, choices("", cancel(answer), choose));
}

/** @param {string} prompt */
function asked(prompt) {
  return element("div", { class: "asked", id: "asked" }, element("p", {}, sentence(prompt)));
}

/** @param {Answer} answer */
function cancel(answer) {
  return button("", () => answer(false), text("question-cancel"));
}

/**
 * @param {string} hint
 * @param {HTMLElement[]} buttons
 */
function choices(hint, ...buttons) {
  return element("div", { class: "row" }, element("span", { class: "note muted" }, hint), ...buttons);
}
