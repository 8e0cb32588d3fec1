// The profile's people, as the interface names them.

import { isMessage, text } from "./translations.js";

/** A relation in the user's language, and anyone else by their name. @param {string} person */
export function personName(person) {
  const id = `relation-${person}`;
  return isMessage(id) ? text(id) : person;
}
