// The agent's questions: approvals, private input and the request for a file.

import { approval } from "./approval-card.js";
import { follow, on, send } from "./bridge.js";
import { passwordEntry } from "./document-lock.js";
import { button, element, fill, isPlainEnter } from "./dom.js";
import { personName } from "./people.js";
import { asked, card, choices } from "./question-card.js";
import { text } from "./translations.js";

/** @import { Answer } from "./question-card.js" */
/** @import { Updates } from "./types.js" */

/** @type {Updates["profile"]["people"]} */
let people = [];
let isPrivate = false;

export function questions() {
  const place = element("div", { class: "questions" });
  const focus = () => {
    // Never a button: a stray Enter or Space must do nothing.
    const target = place.querySelector("section > input") ?? place.querySelector("section");
    if (target instanceof HTMLElement) target.focus();
  };
  follow("profile", (profile) => ({ people } = profile));
  follow("preferences", (chosen) => ({ private: isPrivate } = chosen));

  let hasPlanner = false;
  on("started", ({ work }) => {
    hasPlanner = work === "goal";
  });
  on("question", ({ id, question }) => {
    /** @type {Answer} */
    const answer = (answer) => send({ type: "answer", question: id, answer });
    if (question.kind === "approval") fill(place, approval(question, answer, hasPlanner));
    else if (question.kind === "input") fill(place, privateInput(question.prompt, question.field, answer));
    else fill(place, { password, file }[question.kind](question.prompt, answer));
    const { activeElement } = document;
    if (!(activeElement instanceof HTMLTextAreaElement && activeElement.value)) focus();
  });
  on("focus", (wanted) => wanted.on === "agent" && focus());
  on("questionClosed", () => fill(place));
  on("cleared", () => fill(place));
  return place;
}

/**
 * @param {string} prompt
 * @param {string | null} name Of the page's field.
 * @param {Answer} answer
 */
function privateInput(prompt, name, answer) {
  const field = element("input", {
    "aria-label": text("question-input-label"),
    autocomplete: "off",
    spellcheck: "false",
  });
  const owners = [...new Set(["me", ...people.map(({ person }) => person)])];
  const keep = element(
    "select",
    { "aria-label": text("question-keep") },
    element("option", { value: "" }, text("question-keep-not")),
    ...owners.map((value) => element("option", { value }, text("question-keep-for", { person: personName(value) }))),
  );
  const give = () => answer({ is: "value", value: field.value.trim(), keepFor: keep.value || null });
  const use = button("primary", give, text("question-use"));
  use.disabled = true;
  field.addEventListener("input", () => {
    use.disabled = !field.value.trim();
  });
  field.addEventListener("keydown", (event) => isPlainEnter(event) && use.click());
  const note = element("p", { class: "note muted" }, text("question-input-note"));
  const offer = Boolean(name) && !isPrivate && keep;
  return card(text("question-input"), answer, asked(prompt), field, note, offer, choices("", cancel(answer), use));
}

/**
 * @param {string} prompt
 * @param {Answer} answer
 */
function password(prompt, answer) {
  const { field, unlock } = passwordEntry((value) => answer({ is: "value", value, keepFor: null }));
  unlock.classList.remove("small");
  const note = element("p", { class: "note muted" }, text("password-note"));
  return card(text("password-label"), answer, asked(prompt), field, note, choices("", cancel(answer), unlock));
}

/**
 * @param {string} prompt
 * @param {Answer} answer
 */
function file(prompt, answer) {
  const choose = button("primary", () => answer({ is: "yes" }), text("question-choose"));
  const kept = people.flatMap(({ person, documents }) =>
    documents.map((label) =>
      button("small", () => answer({ is: "document", person, label }), `${label} · ${personName(person)}`),
    ),
  );
  const question = asked(prompt, kept.length > 0 && element("div", { class: "row documents" }, ...kept));
  const note = element("p", { class: "note muted" }, text("question-file-note"));
  return card(text("question-file"), answer, question, note, choices("", cancel(answer), choose));
}

/** @param {Answer} answer */
function cancel(answer) {
  return button("", () => answer({ is: "no", reason: null }), text("question-cancel"));
}
