// Tells the app what the user has opened the context menu on, just before the engine shows it.

import { notify } from "./channel.js";
import { boxOf } from "./element_geometry.js";
import { common, heightOf, toRect, viewportBox, widthOf } from "./rects.js";
import { closest, is, shownText } from "./safe_dom.js";
import { notePointedTable } from "./tables.js";
import { tidy } from "./tidy_text.js";

/** Anything longer is a part of the page, and not a thing in it. */
const MOST_LETTERS = 300;

/** @param {MouseEvent} event */
function describe(event) {
  const [target] = event.composedPath();
  if (!event.isTrusted || !(target instanceof Element)) return;
  const link = closest(target, (node) => is(node, "a[href], area[href]"));
  // A secret is never quoted, nor written into a mark.
  const selected = is(target, "input, textarea") ? "" : tidy(getSelection()?.toString() ?? "");
  const own = target instanceof HTMLElement && !is(target, "html, body") ? shownText(target) : "";
  const box = common(boxOf(target), viewportBox());
  const isThing = !is(target, "html, body") && (widthOf(box) < innerWidth || heightOf(box) < innerHeight);
  const words = selected || own;
  notify({
    type: "pointed",
    isTable: notePointedTable(event),
    link: link instanceof HTMLAnchorElement || link instanceof HTMLAreaElement ? link.href : "",
    // A value that is cut off would no longer be known, so long words are left out whole.
    words: words.length <= MOST_LETTERS ? words : "",
    isSelection: selected !== "" && selected.length <= MOST_LETTERS,
    area: isThing ? toRect(box) : null,
  });
}

export function watchContextMenu() {
  addEventListener("contextmenu", describe, true);
}
