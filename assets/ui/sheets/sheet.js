// What the interface's own pages are made of.

import { armed, button, element, fill } from "../dom.js";
import { coverPage, uncover } from "../page-area.js";
import { text } from "../translations.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {string} heading
 * @param {Child[]} content
 * @returns {AbortSignal} It fires when the page has gone.
 */
export function showSheet(heading, ...content) {
  const close = button("", uncover, text("picture-close"));
  const header = element("header", {}, element("h2", {}, heading), close);
  const gone = coverPage(
    element("section", { class: "sheet", "aria-label": heading }, element("div", {}, header, ...content)),
  );
  close.focus();
  return gone;
}

/** @param {string} words */
export function note(words) {
  return element("p", { class: "muted" }, words);
}

/**
 * @param {string} heading
 * @param {Child[]} content
 */
export function card(heading, ...content) {
  return element("section", { class: "card", "aria-label": heading }, element("h3", {}, heading), ...content);
}

/**
 * @param {() => void} submitted
 * @param {Child[]} content
 */
export function form(submitted, ...content) {
  const made = element("form", {}, ...content);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    submitted();
  });
  return made;
}

/**
 * @param {string} label
 * @param {Record<string, string>} attributes
 */
export function input(label, attributes = {}) {
  return element("input", { "aria-label": label, spellcheck: "false", autocomplete: "off", ...attributes });
}

/** @param {HTMLElement} field */
export function labelled(field) {
  return element("label", {}, field.getAttribute("aria-label"), field);
}

/**
 * @param {string} words
 * @param {boolean} checked
 * @param {(checked: boolean) => void} changed
 */
export function checkbox(words, checked, changed) {
  const box = element("input", { type: "checkbox" });
  box.checked = checked;
  box.addEventListener("change", () => changed(box.checked));
  return { box, label: element("label", { class: "tick" }, box, words) };
}

/**
 * A button for what cannot be undone, which asks once more.
 * @param {string} label
 * @param {string} question
 * @param {() => void} action
 */
export function drastic(label, question, action) {
  const place = element("div", { class: "row drastic" });
  const rest = () => {
    fill(place, first);
    first.focus();
  };
  const agree = () => {
    action();
    rest();
  };
  const ask = () => {
    const cancel = button("", rest, text("question-cancel"));
    fill(
      place,
      element("p", { role: "alert" }, question),
      cancel,
      armed(button("danger", agree, text("sheet-confirm"))),
    );
    cancel.focus();
  };
  const first = button("", ask, label);
  fill(place, first);
  return place;
}

/**
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 * @param {string} empty
 */
export function fillList(list, rows, empty) {
  const hadFocus = list.contains(document.activeElement);
  fill(list, ...rows, rows.length === 0 && element("li", { class: "muted" }, empty));
  if (hadFocus) (list.querySelector("button") ?? list.closest(".sheet")?.querySelector("button"))?.focus();
}
