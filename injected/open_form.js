// The form on screen, which is listed down to its last control so that it can be filled in and sent in one reply.

import { boxOf } from "./element_geometry.js";
import { heightOf, isEmpty, meets } from "./rects.js";
import { isSubmitter } from "./roles.js";
import { is, page, plain } from "./safe_dom.js";

/** @import { Box } from "./rects.js" */

/** @typedef {{last: Element, bottom: number}} OpenForm */

const MOST_SCREENS = 5;
const BUTTON_SCREENS = 2;
/** Some sites wrap a whole page in a form, long tables and all. */
const MOST_ELEMENTS = 1200;
const ENTERED = "input:not([type=hidden], [type=submit], [type=button], [type=image], [type=search]), select, textarea";

/** @param {HTMLFormElement} form */
function isSmall(form) {
  const count = (/** @type {string} */ tag) => plain(form).getElementsByTagName(tag).length;
  return count("*") - count("option") <= MOST_ELEMENTS;
}

/** Of the forms that have a field on screen, the one that reaches furthest. @param {Box} seen @returns {OpenForm | undefined} */
export function openForm(seen) {
  const ahead = { ...seen, bottom: seen.top + BUTTON_SCREENS * heightOf(seen) };
  const forms = [...page.forms].filter((form) => meets(boxOf(form), ahead) && isSmall(form));
  const controls = forms.flatMap((form) => {
    const drawn = [...plain(form).elements]
      .map((last) => ({ last, box: boxOf(last) }))
      .filter(({ box }) => !isEmpty(box));
    if (drawn.some(({ last, box }) => is(last, ENTERED) && meets(box, seen))) return drawn;
    // A summary to confirm has nothing but its button.
    const confirms = plain(form).method === "post" && !drawn.some(({ last }) => is(last, ENTERED));
    return confirms ? drawn.filter(({ last, box }) => isSubmitter(last) && meets(box, ahead)) : [];
  });
  const within = controls
    .map(({ last, box }) => ({ last, bottom: box.bottom + 4 }))
    .filter(({ bottom }) => bottom < MOST_SCREENS * innerHeight);
  return within.sort((a, b) => b.bottom - a.bottom)[0];
}
