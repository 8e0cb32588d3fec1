// Text as it goes into a name or a label.

const LONGEST_NAME = 500;

/**
 * Collapses spaces. Overlong text loses its whole last word and any figures before it: half a value escapes detection.
 * @param {string | null | undefined} text
 */
export function tidy(text) {
  const collapsed = (text ?? "").replace(/\p{White_Space}+/gu, " ").trim();
  if (collapsed.length <= LONGEST_NAME) return collapsed;
  const words = collapsed.slice(0, LONGEST_NAME).split(" ").slice(0, -1);
  return words.slice(0, words.findLastIndex((word) => !/\p{N}/u.test(word)) + 1).join(" ");
}
