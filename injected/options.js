// What a select offers, and what a text field's `datalist` suggests.

import { tidy } from "./tidy_text.js";

const MOST_OPTIONS = 5000;

/** @param {HTMLOptionElement} option */
function groupOf({ parentElement }) {
  return parentElement instanceof HTMLOptGroupElement ? tidy(parentElement.label) : "";
}

/**
 * Each option's text. Those that read alike and send different values get their group's name, or else a number.
 * @param {HTMLSelectElement} select
 */
export function optionTexts(select) {
  const options = Array.from(select.options, (option) => ({ option, text: tidy(option.label) }));
  for (const twins of Map.groupBy(options, ({ text }) => text).values()) {
    if (twins.every(({ option, text }) => !text || option.value === twins[0]?.option.value)) continue;
    const groups = twins.map(({ option }) => groupOf(option));
    const areApart = new Set(groups).size === twins.length;
    for (const [at, twin] of twins.entries()) {
      const mark = areApart ? groups[at] : at > 0 && String(at + 1);
      if (mark) twin.text = `${twin.text} (${mark})`;
    }
  }
  return options.map(({ text }) => text);
}

/** @param {HTMLSelectElement} select */
export function chosenText(select) {
  const texts = optionTexts(select);
  return Array.from(select.selectedOptions, (option) => texts[option.index]).join(", ");
}

/** @param {Element} field */
export function offeredTexts(field) {
  if (field instanceof HTMLSelectElement) return optionTexts(field).slice(0, MOST_OPTIONS);
  const suggestions = field instanceof HTMLInputElement && field.type !== "range" ? (field.list?.options ?? []) : [];
  return Array.from(suggestions, (option) => tidy(option.value)).slice(0, MOST_OPTIONS);
}

/**
 * Where each run of options under one heading, or under none, begins.
 * @param {Element} field @returns {[number, string][]}
 */
export function optionGroups(field) {
  if (!(field instanceof HTMLSelectElement && field.querySelector("optgroup"))) return [];
  const groups = Array.from(field.options, groupOf).slice(0, MOST_OPTIONS);
  return [...groups.entries()].filter(([at, group]) => group !== (groups[at - 1] ?? ""));
}
