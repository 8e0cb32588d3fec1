// A page's request for the camera, the location or the like.

import { on, send } from "./bridge.js";
import { armed, button, element, fill } from "./dom.js";
import { text } from "./translations.js";

export function permission() {
  const bar = element("div", { class: "page-bar caution", role: "alert" });
  on("permission", ({ id, origin, kind, asker }) => {
    /** @param {boolean} allowed */
    const answer = (allowed) => () => send({ type: "answerPermission", id, allowed });
    fill(
      bar,
      element("p", {}, text(`permission-${kind}`, { origin, asker: asker ?? origin })),
      button("small", answer(false), text("ask-block")),
      armed(button("small primary", answer(true), text("ask-allow"))),
    );
  });
  on("permissionClosed", () => fill(bar));
  return bar;
}
