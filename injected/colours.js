// Computed colours as numbers.

const MOST_COLOURS = 1000;
/** @type {Map<string, number[]>} */
const colours = new Map();

/** @param {string} colour as computed @returns {number[]} red, green, blue and alpha */
export function channels(colour) {
  if (colours.size > MOST_COLOURS) colours.clear();
  const known = colours.get(colour) ?? parseColour(colour);
  colours.set(colour, known);
  return known;
}

/** @param {string} colour */
function parseColour(colour) {
  const numbers = (colour.match(/[\d.]+/g) ?? []).map(Number);
  if (colour.startsWith("rgb")) return [...numbers, 1].slice(0, 4);
  return [Number.NaN, Number.NaN, Number.NaN, colour.includes("/") ? (numbers.at(-1) ?? 1) : 1];
}
