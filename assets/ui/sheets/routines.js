// The list of routines, and the ways to run each.

import { follow, on, send } from "../bridge.js";
import { button, element, fill } from "../dom.js";
import { personName } from "../people.js";
import { sentence, text } from "../translations.js";
import { passphraseCard } from "./passphrase.js";
import { card, checkbox, drastic, note, showSheet } from "./sheet.js";

/** @import { RoutineView, RowChoice } from "../messages.js" */

/** @type {string[]} */
let people = [];

/** @param {string} [done] What has just been done. */
export function open(done) {
  const [lock, list] = [element("div"), element("div", { class: "routines" })];
  const status = element("p", { role: "status", "data-stage": "passed" }, done ?? null);
  const adding = element(
    "div",
    { class: "row" },
    button("primary", () => send({ type: "toggleRecording" }), text("routines-record")),
    button("", () => send({ type: "importRoutine" }), text("profile-import")),
    status,
  );
  const gone = showSheet(text("routines-heading"), note(text("routines-intro")), lock, adding, list);
  passphraseCard(lock, gone);
  follow(
    "profile",
    (profile) => {
      people = profile.people.map(({ person }) => person);
    },
    gone,
  );
  follow(
    "routines",
    ({ routines, problem }) => {
      const none = routines.length === 0 && note(problem ? sentence(problem) : text("routines-none"));
      fill(list, ...routines.map(routineCard), none);
    },
    gone,
  );
  on(
    "profileOpEnded",
    ({ op, problem }) => {
      if (op !== "routines") return;
      status.dataset.stage = "failed";
      fill(status, problem && sentence(problem));
    },
    gone,
  );
}

/** @param {RoutineView} view */
function routineCard({ routine, steps }) {
  const { name } = routine;
  const afresh = checkbox(text("routines-afresh"), false, () => {});
  /** @param {RowChoice} rows */
  const run = (rows) => send({ type: "runRoutine", name, rows, afresh: afresh.box.checked });
  const chooser = element("div");
  const inputs = routine.variables.filter(({ source }) => source.from !== "step").map((variable) => variable.name);
  return card(
    name,
    note(routine.address),
    element("ol", {}, ...steps.map((step) => element("li", {}, step))),
    inputs.length > 0 && note(text("routines-columns", { names: inputs.join(", ") })),
    element(
      "div",
      { class: "row" },
      button("primary", () => run("once"), text("routines-once")),
      inputs.length > 0 && button("", () => run("file"), text("routines-rows")),
      inputs.length > 0 &&
        people.length > 0 &&
        button("", () => fill(chooser, peopleChooser(run)), text("routines-people")),
      afresh.label,
    ),
    chooser,
    element(
      "div",
      { class: "row" },
      button("", () => send({ type: "draftRoutine", routine }), text("routines-edit")),
      button("", () => send({ type: "exportRoutine", name }), text("profile-export")),
      drastic(text("routines-delete"), text("routines-delete-ask", { name }), () =>
        send({ type: "deleteRoutine", name }),
      ),
    ),
  );
}

/** @param {(rows: RowChoice) => void} run */
function peopleChooser(run) {
  const chosen = () => people.filter((_, at) => boxes[at]?.box.checked);
  const start = button("primary", () => run({ people: chosen() }), text("routines-run-people"));
  const refresh = () => {
    start.disabled = chosen().length === 0;
  };
  const boxes = people.map((person) => checkbox(personName(person), false, refresh));
  const all = checkbox(text("routines-everyone"), false, (checked) => {
    for (const { box } of boxes) box.checked = checked;
    refresh();
  });
  refresh();
  return element("div", { class: "row" }, all.label, ...boxes.map(({ label }) => label), start);
}
