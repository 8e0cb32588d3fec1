// The profile: the user, their family and anyone else, one person at a time.

import { follow, on, send } from "../bridge.js";
import { button, element, fill, isPlainEnter } from "../dom.js";
import { personName } from "../people.js";
import { isMessage, sentence, text } from "../translations.js";
import { passphraseCard } from "./passphrase.js";
import { documentsOf, personForm, showInvalidFields } from "./person.js";
import { card, drastic, input, labelled, note, showSheet } from "./sheet.js";

/** @import { Details, Updates } from "../types.js" */

/** More people are chosen from a list. */
const MOST_CHIPS = 12;
const ANYONE = "*";

/**
 * What has been typed and not saved. It outlasts the page, so that a stray Escape loses nothing.
 * @type {Map<string, Details>}
 */
const drafts = new Map();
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
  /** @type {string | null} */
  let saving = null;
  /** @param {Details} details */
  const save = (details) => {
    saving = current;
    drafts.set(current, details);
    send({ type: "describePerson", person: current, details });
  };
  /** @param {string} person */
  const show = (person) => {
    if (!known) return;
    const focused = editor.contains(document.activeElement) ? document.activeElement?.id : undefined;
    const kept = known.people.find((listed) => listed.person === person);
    current = person;
    fill(
      people,
      ...chooser(known, (chosen) => {
        fill(status);
        show(chosen);
        editor.querySelector("input")?.focus();
      }),
    );
    /** @param {Details} details */
    const changed = (details) => {
      drafts.set(person, details);
      fill(status);
    };
    const ask = text("profile-remove-ask", { person: personName(person) });
    const ending = [status, kept ? drastic(text("profile-remove"), ask, () => save({})) : null];
    const details = { ...(drafts.get(person) ?? kept?.details) };
    fill(editor, personForm(known.kinds, details, { changed, save }, ending), kept ? documentsOf(kept) : null);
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
      const line = op === "describe" || op === "document" ? status : keepingStatus;
      line.dataset.stage = problem ? "failed" : "passed";
      const fault =
        line === status && invalidFields.length > 0 ? text("profile-unsaved") : problem && sentence(problem);
      const done = `op-${op}`;
      fill(line, fault || (isMessage(done) && text(done)));
    },
    gone,
  );
}

/**
 * @param {Updates["profile"]} known
 * @param {(person: string) => void} choose
 */
function chooser({ relations, people }, choose) {
  const listed = [...new Set(["me", ...people.map(({ person }) => person), ...drafts.keys(), current])];
  /** @param {string} value */
  const option = (value) => element("option", { value }, personName(value));
  const chips = (listed.length > MOST_CHIPS ? [current] : listed).map((person) => {
    const made = button("chip", () => choose(person), personName(person));
    made.setAttribute("aria-current", String(person === current));
    return made;
  });
  /** @param {string} label @param {HTMLElement[]} options */
  const list = (label, ...options) =>
    element("select", { "aria-label": label }, element("option", { value: "" }, label), ...options);
  const all = listed.length > MOST_CHIPS && list(text("profile-people"), ...listed.map(option));
  if (all) all.addEventListener("change", () => all.value && choose(all.value));

  const others = relations.filter((relation) => !listed.includes(relation)).map(option);
  const add = list(text("profile-add"), ...others, element("option", { value: ANYONE }, text("profile-anyone")));
  add.addEventListener("change", () => {
    if (add.value !== ANYONE) return add.value && choose(add.value);
    const name = input(text("profile-anyone-name"), { placeholder: text("profile-anyone-name") });
    const begin = () => {
      const typed = name.value.trim().replace(/\s+/g, " ");
      const same = [...listed, ...relations].find((person) => person.toLowerCase() === typed.toLowerCase());
      if (typed) choose(same ?? typed);
    };
    name.addEventListener("keydown", (event) => isPlainEnter(event) && begin());
    add.replaceWith(name, button("", begin, text("profile-anyone-add")));
    name.focus();
  });
  return [...chips, all, add];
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
