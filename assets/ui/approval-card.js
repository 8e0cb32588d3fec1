// An approval, with its real values. The user can also correct one, allow the harmless rest, or say why not.

import { armed, button, element, fill, icon, iconButton, isPlainEnter } from "./dom.js";
import { fillButton } from "./password-bars.js";
import { asked, card, choices } from "./question-card.js";
import { text } from "./translations.js";

/** @import { Answer } from "./question-card.js" */
/** @import { Approval } from "./types.js" */

/** The words for no and for yes. */
const BUTTONS = /** @type {const} */ ({
  check: ["question-no", "question-yes"],
  "your-turn": ["panel-stop", "question-go-on"],
  batch: ["question-cancel", "question-start"],
  action: ["question-deny", "question-approve"],
  send: ["question-deny", "question-approve"],
  reveal: ["question-deny", "question-approve"],
});

const signIn = fillButton("words");

/**
 * @param {Approval} approval
 * @param {Answer} answer
 * @param {boolean} hasPlanner One that a reason would reach.
 */
export function approval({ of, reason, values, destination, warning, picture, correctable, rest }, answer, hasPlanner) {
  const [no, yes] = BUTTONS[of];
  /** @type {Map<string, string>} */
  const corrections = new Map();
  const agree = () => answer(corrections.size > 0 ? { is: "corrections", values: [...corrections] } : { is: "yes" });
  const approve = armed(button("primary", agree, text(yes)));
  approve.setAttribute("aria-keyshortcuts", "Alt+Y");
  const andRest = rest && armed(button("small", () => answer({ is: "yesAndTheRest" }), text("question-rest")));
  const onCorrection = () => {
    fill(approve, text(corrections.size > 0 ? "question-correct" : yes));
    if (andRest) andRest.hidden = corrections.size > 0;
  };

  const rows = values.flatMap(([label, value]) => {
    const shown = value ? element("dd", {}, value) : element("dd", { class: "muted" }, text("question-empty"));
    if (correctable.includes(label)) shown.append(corrector(shown, [label, value], corrections, onCorrection));
    return [element("dt", {}, label), shown];
  });
  const question = asked(
    reason,
    picture !== null && element("img", { src: picture, alt: text("question-picture") }),
    rows.length > 0 && element("dl", { "aria-label": text("question-values") }, ...rows),
  );
  question.tabIndex = 0;
  const more = element(
    "div",
    { class: "row more" },
    andRest,
    of === "action" && hasPlanner && whyNot(answer),
    of === "your-turn" && signIn,
  );
  const made = card(
    text(`question-${of}`),
    answer,
    question,
    // Outside the part that scrolls, so that no length of page text can push them out of sight.
    warning !== null && element("p", { class: "warning" }, icon("warning"), text("question-warning", { warning })),
    destination !== null &&
      element("p", { class: "destination" }, text("question-destination"), " ", element("strong", {}, destination)),
    choices(
      of === "action" || of === "send" || of === "reveal" ? text("question-keys") : "",
      button("", () => answer({ is: "no", reason: null }), text(no)),
      approve,
    ),
    more.hasChildNodes() && more,
    rest !== null && rest.length > 0 && restNote(rest),
  );
  made.addEventListener("keydown", (event) => {
    if (event.altKey && event.code === "KeyY" && !event.repeat) approve.click();
  });
  return made;
}

/** @param {[string, string][]} details */
function restNote(details) {
  const values = details.map(([label, value]) => `${label}: ${value}`).join(" · ");
  return element("p", { class: "note muted rest" }, text("question-rest-gives", { values }));
}

/**
 * A button that turns a value into a field.
 * @param {HTMLElement} place
 * @param {[string, string]} row
 * @param {Map<string, string>} corrections
 * @param {() => void} changed
 */
function corrector(place, [label, value], corrections, changed) {
  return iconButton("pencil", text("question-correct-one", { label }), () => {
    const field = element(value.includes("\n") ? "textarea" : "input", { "aria-label": label, spellcheck: "false" });
    field.value = value;
    field.addEventListener("input", () => {
      if (field.value === value) corrections.delete(label);
      else corrections.set(label, field.value.trim());
      changed();
    });
    fill(place, field);
    field.focus();
    field.select();
  });
}

/** @param {Answer} answer */
function whyNot(answer) {
  const opener = button(
    "small",
    () => {
      const field = element("input", { "aria-label": text("question-why"), placeholder: text("question-why") });
      const tell = button(
        "small",
        () => answer({ is: "no", reason: field.value.trim() || null }),
        text("question-tell"),
      );
      field.addEventListener("keydown", (event) => isPlainEnter(event) && tell.click());
      opener.parentElement?.replaceChildren(field, tell);
      field.focus();
    },
    text("question-why-not"),
  );
  return opener;
}
