// The offer to save a password, and the ways to have one filled in.

import { follow, on, send } from "./bridge.js";
import { armed, button, element, fill, icon, iconButton, isPlainEnter } from "./dom.js";
import { text } from "./translations.js";

const fillIn = () => send({ type: "fillPassword", username: null });

/**
 * It shows while the page has a saved password.
 * @param {"icon" | "words"} look
 */
export function fillButton(look) {
  const label = text("passwords-fill");
  const made = look === "icon" ? iconButton("key", label, fillIn) : button("", fillIn, icon("key"), label);
  made.hidden = true;
  follow("page", ({ accounts }) => made.toggleAttribute("hidden", accounts.length === 0));
  return made;
}

export function passwordBars() {
  return element("div", {}, offer(), accountChoice());
}

function offer() {
  const bar = element("div", { class: "page-bar", role: "alert" });
  on("passwordOffer", ({ origin, username, isKnown }) => {
    const label = text("passwords-username");
    const name = element("input", { "aria-label": label, placeholder: label, spellcheck: "false", value: username });
    const save = armed(
      button("small primary", () => send({ type: "savePassword", username: name.value }), text("passwords-save")),
    );
    name.addEventListener("keydown", (event) => isPlainEnter(event) && save.click());
    fill(
      bar,
      icon("key"),
      element("p", {}, isKnown ? text("passwords-offer-change", { origin }) : text("passwords-offer", { origin })),
      name,
      !isKnown && button("small", () => send({ type: "declinePassword", forGood: true }), text("passwords-never")),
      button("small", () => send({ type: "declinePassword", forGood: false }), text("passwords-not-now")),
      save,
    );
  });
  on("passwordOfferClosed", () => fill(bar));
  return bar;
}

function accountChoice() {
  const bar = element("div", { class: "page-bar", role: "group", "aria-label": text("passwords-which") });
  /** @type {{address: string, accounts: string[]}} */
  let shown = { address: "", accounts: [] };
  on("page", (page) => {
    if (page.address !== shown.address) fill(bar);
    shown = page;
  });
  /** @param {string} username */
  const account = (username) => {
    const choose = () => {
      fill(bar);
      send({ type: "fillPassword", username });
    };
    return button("small", choose, username || text("passwords-no-username"));
  };
  on("chooseAccount", () => {
    const close = iconButton("close", text("notice-dismiss"), () => fill(bar));
    fill(bar, icon("key"), element("p", {}, text("passwords-which")), ...shown.accounts.map(account), close);
    bar.querySelector("button")?.focus();
  });
  return bar;
}
