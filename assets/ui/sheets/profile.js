// The profile: the user and their family, one person at a time.

import { follow, on, send } from "../bridge.js";
import { button, element, fill } from "../dom.js";
import { sentence, text } from "../translations.js";
import { passphraseCard } from "./passphrase.js";
import { card, drastic, form, input, labelled, note, showSheet } from "./sheet.js";

/** @import { Relation } from "../messages.js" */
/** @import { Details, Updates } from "../types.js" */

/**
 * What has been typed and not saved. It outlasts the page, so that a stray Escape loses nothing.
 * @type {Map<Relation, Details>}
 */
const drafts = new Map();
/** @type {Relation} */
let current = "me";

export function open() {
  const [lock, people, editor] = [element("div"), element("nav", { class: "row people" }), element("div")];
  people.setAttribute("aria-label", text("profile-people"));
  const [status, keepingStatus] = [element("p", { role: "status" }), element("p", { role: "status" })];
  const family = element("div", { class: "card" }, people, editor);
  const gone = showSheet(text("profile-heading"), note(text("profile-intro")), lock, family, keeping(keepingStatus));
  passphraseCard(lock, gone);

  /** @type {Updates["profile"] | undefined} */
  let known;
  /** @type {Relation | null} */
  let saving = null;
  /** @param {Details} details */
  const save = (details) => {
    saving = current;
    drafts.set(current, details);
    send({ type: "describePerson", relation: current, details });
  };
  /** @param {Relation} relation */
  const show = (relation) => {
    if (!known) return;
    const focused = editor.contains(document.activeElement) ? document.activeElement?.id : undefined;
    current = relation;
    fill(
      people,
      ...chooser(known, (chosen) => {
        fill(status);
        show(chosen);
        editor.querySelector("input")?.focus();
      }),
    );
    fill(editor, personForm(known, save, status));
    if (focused !== undefined) (document.getElementById(focused) ?? editor.querySelector("input"))?.focus();
  };

  follow(
    "profile",
    (personal) => {
      const isSame = JSON.stringify(known?.people) === JSON.stringify(personal.people);
      known = personal;
      family.hidden = personal.problem !== null;
      if (!isSame) show(current);
    },
    gone,
  );
  on(
    "profileOpEnded",
    ({ op, problem, invalidFields }) => {
      if (op === "describe") showInvalidFields(editor, invalidFields);
      if (op === "unlock" && !problem && saving) save(drafts.get(saving) ?? {});
      if (op === "unlock" || op === "mark") return;
      if (op === "describe" && !problem && saving) {
        drafts.delete(saving);
        saving = null;
        show(current);
      }
      if (op === "erase" && !problem) drafts.clear();
      const line = op === "describe" ? status : keepingStatus;
      line.dataset.stage = problem ? "failed" : "passed";
      const fault =
        line === status && invalidFields.length > 0 ? text("profile-unsaved") : problem && sentence(problem);
      fill(line, fault || (op !== "load" && op !== "keepKey" && text(`op-${op}`)));
    },
    gone,
  );
}

/**
 * @param {Updates["profile"]} known
 * @param {(relation: Relation) => void} choose
 */
function chooser({ relations, people }, choose) {
  /** @param {Relation} relation */
  const isListed = (relation) => relation in people || drafts.has(relation) || [current, "me"].includes(relation);
  const listed = relations.filter(isListed).map((relation) => {
    const made = button("chip", () => choose(relation), text(`relation-${relation}`));
    made.setAttribute("aria-current", String(relation === current));
    return made;
  });
  const others = relations.filter((relation) => !isListed(relation));
  const options = others.map((value) => element("option", { value }, text(`relation-${value}`)));
  const add = element(
    "select",
    { "aria-label": text("profile-add") },
    element("option", { value: "" }, text("profile-add")),
    ...options,
  );
  add.addEventListener("change", () => add.value && choose(/** @type {Relation} */ (add.value)));
  return [...listed, others.length > 0 && add];
}

/**
 * @param {Updates["profile"]} known
 * @param {(details: Details) => void} save
 * @param {HTMLElement} status
 */
function personForm({ kinds, people }, save, status) {
  const details = { ...(drafts.get(current) ?? people[current]) };
  const fields = kinds.map((kind) => {
    const field = input(text(`kind-${kind}`), {
      id: kind,
      value: details[kind] ?? "",
      "aria-describedby": `${kind}-invalid`,
    });
    field.addEventListener("input", () => {
      details[kind] = field.value;
      drafts.set(current, details);
      fill(status);
    });
    return element(
      "div",
      { "data-kind": kind },
      labelled(field),
      element("div", { class: "invalid", id: `${kind}-invalid` }),
    );
  });
  const person = text(`relation-${current}`);
  return form(
    () => save(details),
    element("div", { class: "fields" }, ...fields),
    element(
      "div",
      { class: "row" },
      element("button", { class: "primary", id: "save" }, text("profile-save")),
      status,
      current in people && drastic(text("profile-remove"), text("profile-remove-ask", { person }), () => save({})),
    ),
  );
}

/**
 * @param {HTMLElement} editor
 * @param {Updates["profileOpEnded"]["invalidFields"]} invalidFields
 */
function showInvalidFields(editor, invalidFields) {
  for (const field of editor.querySelectorAll("input")) {
    const invalid = invalidFields.find(({ kind }) => kind === field.id);
    const answers = (invalid?.readings ?? []).map((reading) =>
      button(
        "small",
        () => {
          field.value = reading;
          field.dispatchEvent(new Event("input"));
          field.form?.requestSubmit();
        },
        reading,
      ),
    );
    field.setAttribute("aria-invalid", String(Boolean(invalid)));
    const place = document.getElementById(`${field.id}-invalid`);
    if (place) fill(place, invalid ? element("p", {}, invalid.message) : null, ...answers);
  }
  /** @type {HTMLElement | null} */ (editor.querySelector("[aria-invalid=true]"))?.focus();
}

/** @param {HTMLElement} status */
function keeping(status) {
  const passphrase = input(text("profile-file-passphrase"), { type: "password" });
  const exportIt = button(
    "",
    () => send({ type: "exportProfile", passphrase: passphrase.value }),
    text("profile-export-plain"),
  );
  passphrase.addEventListener("input", () =>
    fill(exportIt, text(passphrase.value ? "profile-export" : "profile-export-plain")),
  );
  const importIt = button(
    "",
    () => send({ type: "importProfile", passphrase: passphrase.value }),
    text("profile-import"),
  );
  return card(
    text("profile-keeping"),
    note(text("profile-keeping-intro")),
    element("div", { class: "row" }, labelled(passphrase), exportIt, importIt),
    drastic(text("profile-erase"), text("profile-erase-ask"), () => send({ type: "eraseProfile" })),
    status,
  );
}
