// A routine as a list of plain steps, to be read, changed and saved.

import { on, send } from "../bridge.js";
import { element, fill, iconButton } from "../dom.js";
import { sentence, text } from "../translations.js";
import { passphraseCard } from "./passphrase.js";
import { open as openList } from "./routines.js";
import { card, checkbox, form, input, labelled, note, showSheet } from "./sheet.js";

/** @import { Routine, RoutineView, Step, Variable } from "../messages.js" */

/** @param {RoutineView} view */
export function open({ routine, steps: words, sources }) {
  const [lock, steps] = [element("div"), element("ol", { class: "steps" })];
  const status = element("p", { role: "status", "data-stage": "failed" });
  const wordsOf = new Map(routine.steps.map((step, at) => [step, words[at] ?? ""]));
  const showSteps = () => fill(steps, ...routine.steps.map((step) => stepRow(routine, step, wordsOf, showSteps)));
  const name = bound(text("editor-name"), routine.name, (value) => Object.assign(routine, { name: value }));
  const address = bound(text("editor-address"), routine.address, (value) => Object.assign(routine, { address: value }));
  const values = routine.variables.map((variable, at) => variableRow(routine, variable, sources[at] ?? "", showSteps));
  const save = () => send({ type: "saveRoutine", routine });
  const gone = showSheet(
    text("editor-heading"),
    lock,
    form(
      save,
      element("div", { class: "row" }, name, address, element("button", { class: "primary" }, text("editor-save"))),
      status,
      values.length > 0 && card(text("editor-values"), note(text("editor-values-intro")), ...values),
      card(text("editor-steps"), note(text("editor-steps-intro", { example: "{Full name}", any: "{*}" })), steps),
    ),
  );
  showSteps();
  name.querySelector("input")?.focus();
  passphraseCard(lock, gone);
  on(
    "profileOpEnded",
    ({ op, problem }) => {
      if (op === "unlock" && !problem && status.hasChildNodes()) save();
      if (op !== "saveRoutine") return;
      if (problem) fill(status, sentence(problem));
      else openList(text("op-describe"));
    },
    gone,
  );
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => unknown} changed
 */
function bound(label, value, changed) {
  const field = input(label, { value });
  field.addEventListener("input", () => changed(field.value.trim()));
  return labelled(field);
}

/**
 * @param {Routine} routine
 * @param {Variable} variable
 * @param {string} source
 * @param {() => void} renamed
 */
function variableRow(routine, variable, source, renamed) {
  const name = input(text("editor-value-name"), { value: variable.name });
  name.addEventListener("change", () => {
    const wanted = name.value.replace(/[{}|]/g, "").trim();
    if (wanted && routine.variables.every((other) => other.name !== wanted)) {
      for (const step of routine.steps) rename(step, variable.name, wanted);
      variable.name = wanted;
    }
    name.value = variable.name;
    renamed();
  });
  if (variable.source.from !== "given") return element("div", { class: "row" }, labelled(name), note(source));
  const fallback = bound(text("editor-default"), variable.default ?? "", (value) =>
    Object.assign(variable, { default: value || null }),
  );
  const optional = checkbox(text("editor-may-be-empty"), variable.optional, (checked) =>
    Object.assign(variable, { optional: checked }),
  );
  return element("div", { class: "row" }, labelled(name), fallback, optional.label);
}

/**
 * In every text of a step, however deep it lies.
 * @param {object} part
 * @param {string} old
 * @param {string} name
 */
function rename(part, old, name) {
  for (const [key, value] of Object.entries(part)) {
    if (value && typeof value === "object") rename(value, old, name);
    if (typeof value !== "string") continue;
    const isName = ["into", "file", "variable"].includes(key) && value === old;
    const template = value.replaceAll(`{${old}}`, () => `{${name}}`).replaceAll(`{${old}|`, () => `{${name}|`);
    Object.assign(part, { [key]: isName ? name : template });
  }
}

/**
 * @param {Routine} routine
 * @param {Step} step
 * @param {Map<Step, string>} wordsOf As the step was when the editor opened.
 * @param {() => void} moved
 */
function stepRow(routine, step, wordsOf, moved) {
  const at = routine.steps.indexOf(step);
  /** @param {number | undefined} to */
  const move = (to) => {
    routine.steps.splice(at, 1);
    if (to !== undefined) routine.steps.splice(to, 0, step);
    moved();
  };
  const number = at + 1;
  const [up, down] = [
    iconButton("up", text("editor-up", { number }), () => move(at - 1)),
    iconButton("down", text("editor-down", { number }), () => move(at + 1)),
  ];
  [up.disabled, down.disabled] = [at === 0, number === routine.steps.length];
  const { target } = step;
  const fields = [
    target && bound(text("editor-label"), target.label, (label) => Object.assign(target, { label })),
    target &&
      bound(text("editor-context"), target.context ?? "", (value) => Object.assign(target, { context: value || null })),
    "text" in step && bound(text("editor-text"), step.text, (value) => Object.assign(step, { text: value })),
    "address" in step && bound(text("editor-address"), step.address, (address) => Object.assign(step, { address })),
    bound(text("editor-expects"), step.expects ?? "", (value) => Object.assign(step, { expects: value || null })),
    checkbox(text("editor-optional"), step.optional, (optional) => Object.assign(step, { optional })).label,
  ];
  const details = element(
    "details",
    {},
    element("summary", {}, wordsOf.get(step) ?? ""),
    element("div", { class: "row" }, ...fields),
  );
  const remove = iconButton("close", text("editor-remove", { number }), () => move(undefined));
  return element("li", {}, element("div", {}, details, up, down, remove));
}
