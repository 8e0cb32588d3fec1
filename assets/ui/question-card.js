// What every question's card is made of.

import { element } from "./dom.js";
import { sentence } from "./translations.js";

/** @import { Child } from "./dom.js" */
/** @typedef {(answer: import("./messages.js").UserAnswer) => void} Answer */

/**
 * @param {string} heading
 * @param {Answer} answer
 * @param {Child[]} content
 */
export function card(heading, answer, ...content) {
  const attributes = { class: "question", role: "alertdialog", tabindex: "-1", "aria-label": heading };
  const made = element(
    "section",
    { ...attributes, "aria-describedby": "asked" },
    element("h2", {}, heading),
    ...content,
  );
  made.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing) answer({ is: "no", reason: null });
  });
  return made;
}

/**
 * The part of a card that scrolls.
 * @param {string} prompt
 * @param {Child[]} more
 */
export function asked(prompt, ...more) {
  return element("div", { class: "asked", id: "asked" }, element("p", {}, sentence(prompt)), ...more);
}

/**
 * @param {string} hint
 * @param {HTMLElement[]} buttons
 */
export function choices(hint, ...buttons) {
  return element("div", { class: "row" }, element("span", { class: "note muted" }, hint), ...buttons);
}
