// Asks for the profile's passphrase, or for a new one where there is no keyring.

import { follow, on, send } from "../bridge.js";
import { element, fill } from "../dom.js";
import { sentence, text } from "../translations.js";
import { card, form, input, labelled, note } from "./sheet.js";

/**
 * @param {HTMLElement} place It is empty while the profile is open.
 * @param {AbortSignal} gone
 */
export function passphraseCard(place, gone) {
  const complaint = element("p", { class: "complaint", role: "alert" });
  let drawn = "";
  follow(
    "profile",
    ({ passphrase: wanted, problem }) => {
      if (drawn === (wanted ?? problem ?? "")) return;
      drawn = wanted ?? problem ?? "";
      fill(complaint, !wanted && problem && sentence(problem));
      fill(place, wanted ? asking(wanted, complaint) : problem && card(text("profile-unreadable"), complaint));
      place.querySelector("input")?.focus();
    },
    gone,
  );
  on("profileOpEnded", ({ op, problem }) => op === "unlock" && problem && fill(complaint, sentence(problem)), gone);
}

/**
 * @param {"unlock" | "choose"} wanted
 * @param {HTMLElement} complaint
 */
function asking(wanted, complaint) {
  const first = input(text("passphrase-label"), { type: "password" });
  const again = wanted === "choose" && input(text("passphrase-again"), { type: "password" });
  const submit = () => {
    const differ = again && again.value !== first.value;
    fill(complaint, differ && text("passphrase-differ"));
    if (!differ) send({ type: "unlock", passphrase: first.value });
  };
  const fields = [
    labelled(first),
    again && labelled(again),
    element("button", { class: "primary" }, text(`passphrase-${wanted}`)),
  ];
  const made = card(
    text(`passphrase-${wanted}-heading`),
    note(text(`passphrase-${wanted}-intro`)),
    form(submit, element("div", { class: "row" }, ...fields)),
    complaint,
  );
  made.classList.add("wanted");
  return made;
}
