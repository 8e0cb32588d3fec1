// Private words, marked places and closed sites.

import { follow, send } from "../bridge.js";
import { element, iconButton } from "../dom.js";
import { text } from "../translations.js";
import { passphraseCard } from "./passphrase.js";
import { card, fillList, form, input, note, showSheet } from "./sheet.js";

/** @import { ListedMark, NewMarkScope } from "../messages.js" */

export function open() {
  const [marks, sites, lock] = [element("ul", { class: "list" }), element("ul", { class: "list" }), element("div")];
  const word = input(text("marks-word"), { placeholder: text("marks-word") });
  const options = /** @type {const} */ (["everywhere", "site", "page"]).map((value) =>
    element("option", { value }, text(`scope-${value}`)),
  );
  const scope = element("select", { "aria-label": text("marks-scope") }, ...options);
  const site = input(text("marks-site"), { placeholder: text("marks-site") });
  const addWord = () => send({ type: "markWord", word: word.value, scope: /** @type {NewMarkScope} */ (scope.value) });
  const closeSite = () => send({ type: "setSiteClosed", site: site.value, closed: true });

  const gone = showSheet(
    text("marks-heading"),
    lock,
    card(
      text("marks-marks"),
      note(text("marks-intro")),
      form(
        addWord,
        element("div", { class: "row" }, word, scope, element("button", { class: "primary" }, text("marks-add"))),
      ),
      marks,
    ),
    card(
      text("marks-sites"),
      note(text("marks-sites-intro")),
      form(closeSite, element("div", { class: "row" }, site, element("button", {}, text("marks-close")))),
      sites,
    ),
  );
  word.focus();
  passphraseCard(lock, gone);
  follow(
    "page",
    ({ address }) => {
      for (const option of options.slice(1)) option.disabled = !address;
    },
    gone,
  );
  follow(
    "profile",
    (personal) => {
      // What was refused stays in its field, to be corrected.
      if (personal.marks.length > marks.querySelectorAll("button").length) word.value = "";
      if (personal.closedSites.length > sites.querySelectorAll("button").length) site.value = "";
      fillList(marks, personal.marks.map(markRow).reverse(), text("marks-none"));
      fillList(sites, personal.closedSites.map(siteRow), text("marks-no-sites"));
    },
    gone,
  );
}

/** @param {ListedMark} mark */
function markRow({ id, scope, words, place, saved }) {
  const what = place
    ? text(words.length ? "marks-place-with" : "marks-place", { words: words.join(", ") })
    : words.join(", ");
  const site = scope.kind === "everywhere" ? text("scope-everywhere") : scope.name;
  const where = [site, !saved && text("marks-unsaved")].filter(Boolean).join(" · ");
  return element(
    "li",
    {},
    element("div", { class: "what" }, element("span", {}, what), element("span", { class: "muted" }, where)),
    iconButton("close", text("sheet-remove", { what }), () => send({ type: "unmark", id })),
  );
}

/** @param {string} site */
function siteRow(site) {
  const reopen = iconButton("close", text("sheet-remove", { what: site }), () =>
    send({ type: "setSiteClosed", site, closed: false }),
  );
  return element("li", {}, element("div", { class: "what" }, site), reopen);
}
