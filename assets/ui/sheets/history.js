// The pages that were visited, the latest first.

import { on, send } from "../bridge.js";
import { button, element, fill, iconButton } from "../dom.js";
import { fromHost } from "../suggestions.js";
import { text } from "../translations.js";
import { passphraseCard } from "./passphrase.js";
import { drastic, fillList, input, note, showSheet } from "./sheet.js";

/** @import { Visit } from "../messages.js" */

export function open() {
  const search = input(text("history-search"), { type: "search", placeholder: text("history-search") });
  const [lock, list, rest] = [element("div"), element("ul", { class: "card list" }), note("")];
  const refresh = () => send({ type: "searchHistory", words: search.value });
  /** @param {string | null} url Without one, all. */
  const forget = (url) => {
    send(url === null ? { type: "clearHistory" } : { type: "forgetVisit", url });
    refresh();
  };
  const tools = element(
    "div",
    { class: "row" },
    search,
    drastic(text("history-clear"), text("history-clear-ask"), () => forget(null)),
  );
  const gone = showSheet(text("history-heading"), note(text("history-intro")), lock, tools, list, rest);
  on(
    "history",
    ({ words, pages, more }) => {
      if (words !== search.value) return;
      fillList(
        list,
        pages.map((page) => row(page, forget)),
        text("history-none"),
      );
      fill(rest, more && text("history-more", { count: pages.length }));
    },
    gone,
  );
  on("profileOpEnded", refresh, gone);
  search.addEventListener("input", refresh);
  refresh();
  search.focus();
  passphraseCard(lock, gone);
}

/** @param {Visit} visit @param {(url: string) => void} forget */
function row({ url, title, time }, forget) {
  const words = [element("span", {}, title), element("span", { class: "muted" }, fromHost(url))];
  const when = new Date(1000 * time).toLocaleString(text("app-locale"), { dateStyle: "medium", timeStyle: "short" });
  return element(
    "li",
    {},
    button("quiet what", () => send({ type: "open", address: url }), ...words),
    element("time", { class: "time" }, when),
    iconButton("close", text("sheet-remove", { what: title }), () => forget(url)),
  );
}
