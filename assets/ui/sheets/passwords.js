// The saved passwords. One comes to the interface only when the user asks to see it.

import { follow, on, send } from "../bridge.js";
import { button, element, iconButton } from "../dom.js";
import { text } from "../translations.js";
import { passphraseCard } from "./passphrase.js";
import { card, drastic, fillList, input, note, showSheet } from "./sheet.js";

const MOST_SHOWN = 200;

export function open() {
  const search = input(text("passwords-search"), { type: "search", placeholder: text("passwords-search") });
  const [lock, list, sites] = [element("div"), element("ul", { class: "card list" }), element("ul", { class: "list" })];
  const declined = card(text("passwords-never-heading"), sites);
  const tools = element(
    "div",
    { class: "row" },
    search,
    button("", () => send({ type: "importPasswords" }), text("passwords-import")),
  );
  const gone = showSheet(text("passwords-heading"), note(text("passwords-intro")), lock, tools, list, declined);
  passphraseCard(lock, gone);

  /** @type {[string, string][]} */
  let all = [];
  const draw = () => {
    const found = all.filter((account) => account.join(" ").toLowerCase().includes(search.value.trim().toLowerCase()));
    fillList(list, found.toSorted().slice(0, MOST_SHOWN).map(row), text("passwords-none"));
  };
  search.addEventListener("input", draw);
  follow(
    "passwords",
    ({ accounts, never }) => {
      [all, declined.hidden] = [accounts, never.length === 0];
      draw();
      fillList(sites, never.map(declinedRow), "");
    },
    gone,
  );
  on(
    "password",
    ({ origin, username, password }) => {
      const asker = [...list.querySelectorAll("button")].find(({ name }) => name === `${origin} ${username}`);
      asker?.replaceWith(input(text("password-label"), { readonly: "", value: password }));
    },
    gone,
  );
}

/** @param {[string, string]} account */
function row([origin, username]) {
  const show = button("", () => send({ type: "showPassword", origin, username }), text("passwords-show"));
  show.name = `${origin} ${username}`;
  show.setAttribute("aria-label", text("passwords-show-one", { account: `${username} ${origin}` }));
  const words = [
    element("span", {}, origin),
    element("span", { class: "muted" }, username || text("passwords-no-username")),
  ];
  const remove = drastic(text("passwords-remove"), text("passwords-remove-ask"), () =>
    send({ type: "removePassword", origin, username }),
  );
  return element("li", { class: "account" }, element("div", { class: "what" }, ...words), show, remove);
}

/** @param {string} origin */
function declinedRow(origin) {
  const again = iconButton("close", text("sheet-remove", { what: origin }), () =>
    send({ type: "offerPasswordsAgain", origin }),
  );
  return element("li", {}, element("span", { class: "what" }, origin), again);
}
