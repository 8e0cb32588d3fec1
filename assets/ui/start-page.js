// What stands in the page's place where there is no page: the start page, and why a load failed.

import { follow, on, send } from "./bridge.js";
import { button, element, fill, icon } from "./dom.js";
import { modelDownload } from "./notices.js";
import { levelFacts } from "./privacy-level.js";
import { sentence, text } from "./translations.js";

/** @import { Updates } from "./types.js" */

const MOST_BOOKMARKS = 8;

export function startPage() {
  const [heading, lines] = [element("h2"), element("ol")];
  follow("preferences", (chosen) => {
    const of = chosen.private ? "private" : "start";
    fill(heading, text(`${of}-heading`));
    fill(lines, .../** @type {const} */ ([1, 2, 3]).map((line) => element("li", {}, text(`${of}-${line}`))));
  });

  const level = element("div", { class: "level-note" });
  follow("level", ({ privacy }) => {
    const name = privacy?.level ?? "automatic";
    fill(level, element("h3", {}, `${text("privacy-label")}: ${text(`level-${name}`)}`), levelFacts(name));
  });

  const download = modelDownload();
  download.hidden = true;
  on("models", ({ state }) => {
    download.hidden = state !== "fetching";
  });

  const saved = element("nav", { class: "shortcuts", "aria-label": text("bookmarks-heading") });
  follow("bookmarks", ({ bookmarks }) => {
    const first = bookmarks.slice(0, MOST_BOOKMARKS);
    fill(
      saved,
      ...first.map(({ title, url }) =>
        button("", () => send({ type: "open", address: url }), icon("star"), element("span", {}, title)),
      ),
    );
  });

  const connect = button("", () => send({ type: "showSheet", sheet: "providers" }));
  const unlock = button("small", () => send({ type: "showSheet", sheet: "history" }), text("start-passphrase"));
  const unkept = element("p", { class: "row unkept muted", hidden: "" }, text("start-unkept"), unlock);
  follow("preferences", ({ hasNoModel, localModel, awaitsPassphrase }) => {
    fill(connect, text(hasNoModel && localModel ? "start-local-model" : "start-connect"));
    unkept.hidden = !awaitsPassphrase;
  });
  const offers = element(
    "p",
    { class: "row" },
    button("primary", () => send({ type: "openDemo", site: 0 }), text("start-demo")),
    connect,
  );
  return element("section", { class: "start" }, icon("shield"), heading, lines, offers, download, unkept, saved, level);
}

/** @param {NonNullable<Updates["page"]["failure"]>} failure */
export function failurePage({ kind, cause }) {
  return element(
    "section",
    { class: "failure", role: "alert", "data-kind": kind },
    icon(kind === "certificate" ? "lock" : "warning"),
    element("h2", {}, text(`failure-${kind}`)),
    element("p", {}, sentence(text(`advice-${kind}`, { cause }))),
    button(kind === "certificate" ? "" : "primary", () => send({ type: "reload" }), text("advice-retry")),
  );
}
