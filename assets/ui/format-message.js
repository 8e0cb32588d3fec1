// Fills a message of the catalogue in.

/** @import { MessagePart } from "./messages.js" */

/**
 * @param {MessagePart[]} parts
 * @param {Record<string, string | number>} values
 * @param {Intl.PluralRules} plurals
 * @returns {string}
 */
export function formatMessage(parts, values, plurals) {
  const format = (/** @type {MessagePart} */ part) => {
    if (typeof part === "string") return part;
    if ("argument" in part) return String(values[part.argument]);
    const count = Number(values[part.by]);
    const variant = part.variants[count] ?? part.variants[plurals.select(count)] ?? part.variants.other;
    return formatMessage(variant ?? [], values, plurals);
  };
  return parts.map(format).join("");
}
