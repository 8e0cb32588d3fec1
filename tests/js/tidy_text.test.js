import assert from "node:assert/strict";
import { test } from "node:test";
import { tidy } from "../../injected/tidy_text.js";

test("spaces of every kind collapse", () => {
  assert.equal(tidy("\n Date\u00a0of \t\u2003birth "), "Date of birth");
  assert.equal(tidy(null), "");
});

test("overlong text is never cut inside a word or a number in groups", () => {
  for (let words = 90; words < 102; words++) {
    const kept = tidy(`${"word ".repeat(words)}card 4111 1111 1111 1111 holder ${"more ".repeat(50)}`);
    assert.ok(kept.length <= 500);
    assert.match(kept, /(word|card|holder|more)$/);
    assert.ok(!kept.includes("4111") || kept.includes("4111 1111 1111 1111"), kept);
  }
});
