// Tells a countdown in a control's name from a change in what the control does.

/** "(59)", "0:59", "59 s", "59 seconds" or "in 59" at the end. */
const TIME_LEFT =
  /\(\d{1,3}\s*s?\)|\b\d{1,2}(?::\d\d){1,2}\b|\b\d{1,3}\s*(?:s|secs?|seconds?|सेकंड)(?!\p{L})|\bin \d{1,3}(?=\W*$)/gimu;

/** @param {string} time */
function seconds(time) {
  return (time.match(/\d+/g) ?? []).reduce((sum, part) => 60 * sum + Number(part), 0);
}

/**
 * Whether two texts differ in nothing but times that have run down.
 * @param {string} then @param {string} now
 */
export function hasCountedDown(then, now) {
  const [before, after] = [then.match(TIME_LEFT) ?? [], now.match(TIME_LEFT) ?? []];
  const isSameOtherwise = then.replace(TIME_LEFT, "\0") === now.replace(TIME_LEFT, "\0");
  return isSameOtherwise && after.every((time, at) => seconds(time) <= seconds(before[at] ?? ""));
}
