// What each privacy level means, the sites that have their own, and the remembered false alarms.

import { follow, send } from "../bridge.js";
import { element, iconButton } from "../dom.js";
import { isBelow, LEVELS, levelFacts } from "../privacy-level.js";
import { text } from "../translations.js";
import { passphraseCard } from "./passphrase.js";
import { card, fillList, note, showSheet } from "./sheet.js";

/** @import { Level, ListedAlarm } from "../messages.js" */

export function open() {
  const [sites, alarms, lock] = [element("ul", { class: "list" }), element("ul", { class: "list" }), element("div")];
  const meanings = LEVELS.map((level) => card(text(`level-${level}`), levelFacts(level)));
  const gone = showSheet(
    text("levels-heading"),
    note(text("levels-intro")),
    lock,
    element("div", { class: "side-by-side" }, ...meanings),
    card(text("levels-sites"), note(text("levels-sites-intro")), sites),
    card(text("levels-alarms"), note(text("levels-alarms-intro")), alarms),
  );
  passphraseCard(lock, gone);
  follow(
    "level",
    (now) => {
      const rows = now.sites.map(([site, level]) => siteRow(site, level, now.choices.everywhere));
      fillList(sites, rows, text("levels-no-sites"));
    },
    gone,
  );
  follow("profile", (now) => fillList(alarms, now.falseAlarms.map(alarmRow).reverse(), text("levels-no-alarms")), gone);
}

/**
 * @param {string} site
 * @param {Level} level
 * @param {Level} least
 */
function siteRow(site, level, least) {
  const overruled = isBelow(level, least) && text("levels-overruled", { level: text(`level-${least}`) });
  const reset = iconButton("close", text("sheet-remove", { what: site }), () => send({ type: "resetSiteLevel", site }));
  return row(site, [text(`level-${level}`), overruled], reset);
}

/** @param {ListedAlarm} alarm */
function alarmRow({ id, origin, value, saved }) {
  const forget = iconButton("close", text("levels-forget", { what: value }), () => send({ type: "forgetAlarm", id }));
  return row(value, [origin, !saved && text("marks-unsaved")], forget);
}

/**
 * @param {string} what
 * @param {(string | false)[]} remarks
 * @param {HTMLElement} remove
 */
function row(what, remarks, remove) {
  const remark = element("span", { class: "muted" }, remarks.filter(Boolean).join(" · "));
  return element("li", {}, element("div", { class: "what" }, element("span", {}, what), remark), remove);
}
