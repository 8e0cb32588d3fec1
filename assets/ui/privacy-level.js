// The privacy level: always in view with its reason, and chosen from the same place.

import { follow, on, send } from "./bridge.js";
import { button, element, fill, icon } from "./dom.js";
import { text } from "./translations.js";

/** @import { Level, Privacy } from "./messages.js" */
/** @import { Updates } from "./types.js" */

/** @type {Level[]} From the least hidden to the most. */
export const LEVELS = ["public", "personal", "strict"];

/** @type {(level: Level, other: Level) => boolean} */
export const isBelow = (level, other) => LEVELS.indexOf(level) < LEVELS.indexOf(other);

/** @param {Privacy | null} privacy `null` where the device has yet to decide. */
export function levelInWords(privacy) {
  const reason = text(privacy ? `reason-${privacy.reason}` : "privacy-undecided");
  return text("privacy-line", { level: text(`level-${privacy?.level ?? "automatic"}`), reason });
}

/**
 * What a level hides, and what can still be inferred.
 * @param {Level | "automatic"} level
 */
export function levelFacts(level) {
  const rows = /** @type {const} */ (["hides", "tells"]).flatMap((fact) => [
    element("dt", {}, text(`privacy-${fact}`)),
    element("dd", {}, text(`${fact}-${level}`)),
  ]);
  return element("dl", { class: "level-facts" }, ...rows);
}

export function levelIndicator() {
  const facts = element("div");
  const more = button("small quiet", () => send({ type: "showSheet", sheet: "levels" }), text("levels-heading"));
  const card = element("div", { class: "level-card", hidden: "" }, facts, ...chooser(), more);
  const line = button("quiet", () => show(card.hidden !== false));
  const indicator = element("section", { class: "level", "aria-label": text("privacy-label") }, line, card);
  /** @param {boolean} open */
  const show = (open) => {
    card.hidden = !open;
    line.setAttribute("aria-expanded", String(open));
  };
  show(false);

  follow("level", ({ privacy }) => {
    const level = privacy?.level ?? "automatic";
    indicator.dataset.level = level;
    line.title = levelInWords(privacy);
    line.setAttribute("aria-label", `${text("privacy-label")}: ${line.title}`);
    const reason = element("span", {}, text(privacy ? `reason-${privacy.reason}` : "privacy-undecided"));
    fill(line, element("strong", {}, text(`level-${level}`)), reason, icon("down"));
    fill(facts, levelFacts(level));
  });
  // The card lies over the panel, so it gives way to whatever needs the user there.
  for (const type of /** @type {const} */ (["started", "question", "sheet"])) on(type, () => show(false));
  for (const type of /** @type {const} */ (["mousedown", "focusin"]))
    document.addEventListener(type, ({ target }) => indicator.contains(/** @type {Node} */ (target)) || show(false));
  addEventListener("blur", () => show(false));
  indicator.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    show(false);
    line.focus();
  });
  return indicator;
}

function chooser() {
  const here = [null, ...LEVELS].map((level) =>
    choice(
      text(`level-${level ?? "automatic"}`),
      text(`here-${level ?? "automatic"}`),
      () => send({ type: "setLevelHere", level }),
      (now) => ({
        chosen: now.forSite === level,
        usable: now.hasSite && !(level && isBelow(level, now.everywhere)),
      }),
    ),
  );
  const everywhere = LEVELS.map((level) => {
    const name = level === "public" ? "automatic" : level;
    return choice(
      text(`level-${name}`),
      text(`everywhere-${name}`),
      () => send({ type: "setLevelEverywhere", level }),
      (now) => ({ chosen: now.everywhere === level, usable: !isBelow(level, now.demanded) }),
    );
  });
  const limit = element("p", { class: "muted" });
  follow("level", ({ choices }) => {
    limit.hidden = choices.everywhere === "public";
    fill(limit, text(choices.demanded === "public" ? "privacy-floor" : "privacy-demanded"));
  });
  /** @type {(heading: string, buttons: HTMLElement[]) => HTMLElement} */
  const group = (heading, buttons) =>
    element("div", { role: "group", "aria-label": heading }, element("h3", {}, heading), ...buttons);
  return [group(text("privacy-here"), here), group(text("privacy-everywhere"), everywhere), limit];
}

/**
 * @param {string} words
 * @param {string} label
 * @param {() => void} action
 * @param {(choices: Updates["level"]["choices"]) => {chosen: boolean, usable: boolean}} state
 */
function choice(words, label, action, state) {
  const made = button("small", action, words);
  made.setAttribute("aria-label", label);
  follow("level", ({ choices }) => {
    const { chosen, usable } = state(choices);
    made.setAttribute("aria-pressed", String(chosen));
    made.disabled = !usable;
  });
  return made;
}
