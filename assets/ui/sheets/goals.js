// Earlier goals, and the choice to keep them with their answers.

import { follow, on, send } from "../bridge.js";
import { button, element, fill } from "../dom.js";
import { uncover } from "../page-area.js";
import { sentence, text } from "../translations.js";
import { passphraseCard } from "./passphrase.js";
import { checkbox, drastic, fillList, note, showSheet } from "./sheet.js";

/** @import { EarlierGoal } from "../messages.js" */

export function open() {
  const [lock, list] = [element("div"), element("ul", { class: "card list goals" })];
  const status = element("p", { role: "status", "data-stage": "failed" });
  const keep = checkbox(text("goals-keep"), false, (kept) => send({ type: "keepGoals", kept }));
  const forget = drastic(text("goals-forget"), text("goals-forget-ask"), () => send({ type: "forgetGoals" }));
  const gone = showSheet(text("goals-heading"), note(text("goals-intro")), lock, keep.label, status, list, forget);
  passphraseCard(lock, gone);
  follow(
    "goals",
    ({ isKept, goals }) => {
      keep.box.checked = isKept;
      fillList(list, goals.toReversed().map(row), text("goals-none"));
    },
    gone,
  );
  on(
    "profileOpEnded",
    ({ op, problem }) => {
      if (op === "goals") fill(status, problem && sentence(problem));
      if (op === "unlock" && !problem && keep.box.checked && status.hasChildNodes())
        send({ type: "keepGoals", kept: true });
    },
    gone,
  );
}

/** @param {EarlierGoal} earlier */
function row({ goal, answer, time }) {
  const recall = () => {
    uncover();
    send({ type: "focus", on: "agent" });
    dispatchEvent(new CustomEvent("recall", { detail: goal }));
  };
  const words = [
    element("strong", {}, goal),
    answer && element("p", {}, answer),
    element("span", { class: "muted" }, time),
  ];
  return element("li", {}, element("div", { class: "what" }, ...words), button("small", recall, text("goals-use")));
}
