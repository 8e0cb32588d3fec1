// The settings, and the ways to the pages that hold the rest.

import { follow, send } from "../bridge.js";
import { button, element, fill } from "../dom.js";
import { text } from "../translations.js";
import { card, checkbox, input, labelled, note, showSheet } from "./sheet.js";

/** @import { EngineChoice, MessageId, Mode, Sheet, Theme } from "../messages.js" */

/** @type {Theme[]} */
const THEMES = ["system", "light", "dark"];
/** @type {Mode[]} */
const MODES = ["suggest", "confirm", "trusted"];
/** @type {EngineChoice[]} */
const ENGINES = ["built-in", "chromium"];

export function open() {
  const theme = select("preferences-theme", (place) => send({ type: "setTheme", theme: THEMES[place] ?? "system" }));
  const mode = select("preferences-mode", (place) => send({ type: "setMode", mode: MODES[place] ?? "confirm" }));
  const language = select("preferences-language", () => send({ type: "setLanguage", id: language.value || null }));
  const engine = select("preferences-engine", (at) => send({ type: "setEngine", engine: ENGINES[at] ?? "built-in" }));
  const search = input(text("preferences-search"));
  search.addEventListener("change", () => send({ type: "setSearch", address: search.value }));
  const [tabs, history, passwords, trackers] = [
    toggle("restore_tabs"),
    toggle("remember_history"),
    toggle("offer_passwords"),
    toggle("block_trackers"),
  ];
  const [browser, planner] = [element("p"), note("")];
  const update = button("small", () => send({ type: "updateTrackers" }), text("trackers-update"));

  const gone = showSheet(
    text("preferences-heading"),
    card(
      text("preferences-general"),
      element("div", { class: "fields" }, labelled(theme), labelled(language)),
      labelled(search),
      labelled(engine),
      tabs.label,
      browser,
    ),
    card(
      text("preferences-privacy"),
      line(history.label, wayTo("history", "history-heading")),
      line(passwords.label, wayTo("passwords", "passwords-heading")),
      line(trackers.label, update),
      note(text("trackers-source")),
      element(
        "div",
        { class: "row" },
        wayTo("profile", "profile-heading"),
        wayTo("levels", "levels-heading"),
        wayTo("audit", "audit-heading"),
        wayTo("clear-data", "clearing-heading"),
      ),
    ),
    card(text("preferences-agent"), labelled(mode), line(planner, wayTo("providers", "settings-heading"))),
  );

  follow(
    "preferences",
    (now) => {
      offer(
        theme,
        THEMES.map((id) => [id, text(`colours-${id}`)]),
        now.theme,
      );
      offer(
        mode,
        MODES.map((id) => [id, text(`asking-${id}`)]),
        now.mode,
      );
      offer(
        engine,
        ENGINES.map((id) => [id, text(`engine-${id}`)]),
        now.engine,
      );
      offer(language, [["", text("preferences-language-system")], ...now.languages], now.language ?? "");
      for (const { name, box } of [tabs, history, passwords, trackers]) box.checked = now.switches.includes(name);
      search.value = now.search;
      fill(planner, text(now.local ? "model-local" : "model-remote", { planner: now.planner }));
    },
    gone,
  );
  const become = button("", () => send({ type: "becomeDefaultBrowser" }), text("default-become"));
  follow("program", ({ isDefaultBrowser }) => fill(browser, isDefaultBrowser ? text("default-is") : become), gone);
}

/** @param {MessageId} label @param {(place: number) => void} chosen */
function select(label, chosen) {
  const made = element("select", { "aria-label": text(label) });
  made.addEventListener("change", () => chosen(made.selectedIndex));
  return made;
}

/** @param {HTMLSelectElement} list @param {[string, string][]} options @param {string} chosen */
function offer(list, options, chosen) {
  if (list.length === 0) fill(list, ...options.map(([value, words]) => element("option", { value }, words)));
  list.value = chosen;
}

/** @param {import("../types.js").Named<"switch">} name */
function toggle(name) {
  return {
    name,
    ...checkbox(text(`switch-${name}`), false, (isOn) => send({ type: "setSwitch", switch: name, isOn })),
  };
}

/** @param {Sheet} sheet @param {MessageId} label */
function wayTo(sheet, label) {
  return button("small", () => send({ type: "showSheet", sheet }), text(label));
}

/** @param {HTMLElement[]} parts */
function line(...parts) {
  return element("div", { class: "row spread" }, ...parts);
}
