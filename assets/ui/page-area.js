// The page's place. The page's own view lies over it, and steps aside for what is drawn here.

import { on, send } from "./bridge.js";
import { button, element, fill, icon } from "./dom.js";
import { sentence, text } from "./words.js";

const backdrop = element("div", { class: "backdrop" });
const cover = element("section", { class: "cover", hidden: "" });

export function pageArea() {
  const area = element("main", { class: "page-area" }, backdrop, cover);

  let placed = "";
  new ResizeObserver(() => {
    const box = area.getBoundingClientRect();
    const margins = { top: Math.round(box.top), right: Math.round(innerWidth - box.right) };
    if (box.width === 0 || placed === JSON.stringify(margins)) return;
    placed = JSON.stringify(margins);
    send({ type: "placePage", ...margins, windowWidth: innerWidth });
  }).observe(area);

  const start = startPage();
  on("page", ({ address, error }) => {
    const shown = error ? failure(error) : !address && start;
    if (shown !== backdrop.firstChild) fill(backdrop, shown);
  });
  for (const type of /** @type {const} */ (["started", "questionClosed", "cleared"])) on(type, uncover);
  // A page that loads by itself must not take the keyboard from a key that is being typed.
  on("page", ({ loading }) => loading && !cover.querySelector("form:focus-within") && uncover());
  cover.addEventListener("keydown", (event) => event.key === "Escape" && uncover());
  return area;
}

/** @param {string} picture A data URL. */
export function enlarge(picture) {
  coverPage(text("picture.heading"), element("img", { src: picture, alt: text("picture.alt") }));
}

/**
 * @param {string} heading
 * @param {HTMLElement} content
 */
export function coverPage(heading, content) {
  const close = button("", uncover, text("picture.close"));
  cover.setAttribute("aria-label", heading);
  fill(cover, element("header", {}, element("h2", {}, heading), close), content);
  [cover.hidden, backdrop.hidden] = [false, true];
  close.focus();
  send({ type: "coverPage", covered: true });
}

export function uncover() {
  if (cover.hidden) return;
  [cover.hidden, backdrop.hidden] = [true, false];
  fill(cover);
  send({ type: "coverPage", covered: false });
}

function startPage() {
  const lines = /** @type {const} */ (["start.find", "start.swap", "start.restore"]);
  const demo = button("primary", () => send({ type: "openDemo", site: 0 }), text("start.demo"));
  return element(
    "section",
    { class: "start" },
    icon("shield"),
    element("h2", {}, text("start.heading")),
    element("ol", {}, ...lines.map((line) => element("li", {}, text(line)))),
    element("p", { class: "row muted" }, demo, text("start.or")),
  );
}

/** @param {string} error */
function failure(error) {
  return element(
    "section",
    { class: "failure", role: "alert" },
    icon("warning"),
    element("h2", {}, text("failure.heading")),
    element("p", { class: "muted" }, sentence(error)),
    button("primary", () => send({ type: "reload" }), text("failure.retry")),
  );
}
