// "What the model sees": the redacted picture or text in the page's own place, with a bar in the toolbar's.

import { isWorking, on, send } from "./bridge.js";
import { button, element, fill, icon } from "./dom.js";
import { coverPage, uncover } from "./page-area.js";
import { markable } from "./preview-picture.js";
import { whereabouts } from "./rule-explanations.js";
import { sentText } from "./sent-text.js";
import { sentence, text } from "./translations.js";

/** @import { Updates } from "./types.js" */

export function previewBar() {
  const place = element("section", { class: "preview", "aria-label": text("picture-heading") });
  const hint = element("p", { class: "muted", role: "status" });
  const back = button("small", uncover, text("picture-close"));
  const word = button("small quiet", () => send({ type: "showSheet", sheet: "marks" }), text("preview-word"));
  const flip = button("small", () => draw(shown, !asText));
  const heading = element("h2", {}, icon("eye"), element("span", {}, text("picture-heading")));
  const bar = element("div", { class: "preview-bar", hidden: "" }, heading, hint, word, flip, back);
  bar.addEventListener("keydown", (event) => event.key === "Escape" && uncover());

  /** @type {Updates["preview"] | null} */
  let shown = null;
  let asText = false;
  /**
   * @param {HTMLElement | null} content
   * @param {string} words
   */
  const show = (content, words) => {
    const [hadFocus, scrolled] = [place.contains(document.activeElement), place.firstElementChild?.scrollTop ?? 0];
    fill(place, content);
    content?.scrollTo(0, scrolled);
    if (hadFocus) back.focus();
    hint.title = words;
    fill(hint, words);
  };
  /**
   * @param {Updates["preview"] | null} preview
   * @param {boolean} inText
   */
  const draw = (preview, inText) => {
    [shown, asText, flip.disabled] = [preview, inText, !preview];
    fill(flip, text(asText ? "preview-picture" : "preview-text"));
    if (preview) show(asText ? sentText(preview) : markable(preview), hintFor(preview, asText));
  };

  on("previewOpened", () => {
    const gone = coverPage(place);
    gone.addEventListener("abort", () => {
      bar.hidden = true;
      draw(null, false);
      fill(place);
    });
    bar.hidden = false;
    draw(null, false);
    show(null, text("preview-looking"));
    back.focus();
    on("preview", (preview) => draw(preview, asText), gone);
    on(
      "noPreview",
      ({ reason }) => {
        draw(null, asText);
        show(element("p", { class: "nothing", role: "alert" }, sentence(reason)), "");
      },
      gone,
    );
  });
  return bar;
}

/**
 * @param {Updates["preview"]} preview
 * @param {boolean} asText
 */
function hintFor({ request }, asText) {
  if (asText) return text(isWorking() ? "preview-live" : "preview-text-hint");
  const n = request.sanitizedContext.elements.filter(({ bbox }) => whereabouts(bbox, request) !== "within").length;
  const hint = text(isWorking() ? "preview-live" : "preview-hint");
  return n > 0 ? `${hint} ${text("preview-beyond", { n })}` : hint;
}
