// How many values of each category were hidden.

import { element } from "./dom.js";
import { text } from "./translations.js";

/** @import { Category } from "./messages.js" */
/** @import { Counts } from "./types.js" */

/** @param {Counts} counts */
export function countChips(counts) {
  return Object.entries(counts).map(([category, count]) =>
    element(
      "li",
      { title: text(`category-${/** @type {Category} */ (category)}`) },
      text("gate-count", { category, count }),
    ),
  );
}
