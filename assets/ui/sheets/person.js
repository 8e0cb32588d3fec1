// One person of the profile: their details, fields of the user's own, and their documents.

import { send } from "../bridge.js";
import { button, element, fill, iconButton, isPlainEnter } from "../dom.js";
import { text } from "../translations.js";
import { form, input, labelled, note } from "./sheet.js";

/** @import { Child } from "../dom.js" */
/** @import { ProfileField } from "../messages.js" */
/** @import { Details, Updates } from "../types.js" */

/**
 * @param {ProfileField[]} kinds
 * @param {Details} details It is edited in place.
 * @param {Record<"changed" | "save", (details: Details) => void>} listeners
 * @param {Child[]} ending What stands beside the button that saves.
 */
export function personForm(kinds, details, { changed, save }, ending) {
  /** @param {string} key @param {string} label */
  const entry = (key, label) => {
    const field = input(label, { id: `field ${key}`, name: key, value: details[key] ?? "" });
    const invalid = element("div", { class: "invalid", id: `invalid-${encodeURIComponent(key)}` });
    field.setAttribute("aria-describedby", invalid.id);
    field.addEventListener("input", () => {
      details[key] = field.value;
      changed(details);
    });
    return element("div", { "data-kind": key }, labelled(field), invalid);
  };
  const own = Object.keys(details).filter((key) => !kinds.some((kind) => kind === key));
  const fields = element(
    "div",
    { class: "fields" },
    ...kinds.map((kind) => entry(kind, text(`kind-${kind}`))),
    ...own.map((key) => entry(key, key)),
  );

  const label = input(text("profile-own-label"), { placeholder: text("profile-own-example") });
  const add = () => {
    const key = label.value.trim();
    if (key && !document.getElementById(`field ${key}`)) fields.append(entry(key, key));
    document.getElementById(`field ${key}`)?.focus();
    label.value = "";
  };
  label.addEventListener("keydown", (event) => {
    if (!isPlainEnter(event)) return;
    event.preventDefault();
    add();
  });
  return form(
    () => save(details),
    fields,
    element("div", { class: "row" }, labelled(label), button("", add, text("profile-own-add"))),
    element(
      "div",
      { class: "row" },
      element("button", { class: "primary", id: "save" }, text("profile-save")),
      ...ending,
    ),
  );
}

/**
 * @param {HTMLElement} editor
 * @param {Updates["profileOpEnded"]["invalidFields"]} invalidFields
 */
export function showInvalidFields(editor, invalidFields) {
  for (const field of editor.querySelectorAll("input")) {
    const invalid = invalidFields.find(({ kind }) => kind === field.name);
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
    const place = document.getElementById(field.getAttribute("aria-describedby") ?? "");
    if (place) fill(place, invalid ? element("p", {}, invalid.message) : null, ...answers);
  }
  /** @type {HTMLElement | null} */ (editor.querySelector("[aria-invalid=true]"))?.focus();
}

/** @param {Updates["profile"]["people"][number]} listed */
export function documentsOf({ person, documents }) {
  const label = input(text("profile-document-label"), { value: documents.length === 0 ? text("profile-photo") : "" });
  const add = () => label.value.trim() && send({ type: "addDocument", person, label: label.value.trim() });
  /** @param {string} what */
  const kept = (what) =>
    element(
      "li",
      {},
      element("span", { class: "what" }, what),
      iconButton("close", text("sheet-remove", { what }), () => send({ type: "removeDocument", person, label: what })),
    );
  return element(
    "section",
    { class: "documents", "aria-label": text("profile-documents") },
    element("h3", {}, text("profile-documents")),
    note(text("profile-documents-intro")),
    element("ul", { class: "list" }, ...documents.map(kept)),
    element("div", { class: "row" }, labelled(label), button("", add, text("profile-document-add"))),
  );
}
