// "What the model sees": the redacted picture in the page's own place, with a bar in the toolbar's.

import { isWorking, on, send } from "./bridge.js";
import { button, element, fill, icon } from "./dom.js";
import { markable } from "./marking.js";
import { coverPage, uncover } from "./page-area.js";
import { sentence, text } from "./words.js";

export function sightBar() {
  const hint = element("p", { class: "muted", role: "status" });
  const back = button("small", uncover, text("picture.close"));
  const word = button("small quiet", () => send({ type: "showSheet", sheet: "marks" }), text("sight.word"));
  const heading = element("h2", {}, icon("eye"), text("picture.heading"));
  const bar = element("div", { class: "sight-bar", hidden: "" }, heading, hint, word, back);
  bar.addEventListener("keydown", (event) => event.key === "Escape" && uncover());
  /** @param {"looking" | "hint" | "live"} name */
  const say = (name) => {
    hint.title = text(`sight.${name}`);
    fill(hint, hint.title);
  };

  on("sightOpened", () => {
    const place = element("section", { class: "sight", "aria-label": text("picture.heading") });
    const gone = coverPage(place);
    gone.addEventListener("abort", () => {
      bar.hidden = true;
    });
    bar.hidden = false;
    back.focus();
    say("looking");
    /** @param {HTMLElement} content */
    const show = (content) => {
      const hadFocus = place.contains(document.activeElement);
      fill(place, content);
      if (hadFocus) back.focus();
    };
    on(
      "sight",
      (sight) => {
        show(markable(sight));
        say(isWorking() ? "live" : "hint");
      },
      gone,
    );
    on(
      "noSight",
      ({ reason }) => {
        show(element("p", { class: "nothing", role: "alert" }, sentence(reason)));
        fill(hint);
      },
      gone,
    );
  });
  return bar;
}
