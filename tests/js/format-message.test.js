import assert from "node:assert/strict";
import { test } from "node:test";
import { formatMessage } from "../../assets/ui/format-message.js";

const found = [{ by: "count", variants: { 7: ["a week's"], one: ["one"], other: [{ argument: "count" }] } }, " found"];

test("a count chooses its own variant, or else its plural by the language's rules", () => {
  const inLanguage = (tag) => [0, 1, 2, 7].map((count) => formatMessage(found, { count }, new Intl.PluralRules(tag)));
  assert.deepEqual(inLanguage("en"), ["0 found", "one found", "2 found", "a week's found"]);
  assert.deepEqual(inLanguage("hi"), ["one found", "one found", "2 found", "a week's found"]);
});

test("a value stays text", () => {
  const parts = [{ argument: "first" }, " and ", { argument: "second" }];
  const values = { first: "{ $second }", second: "$&" };
  assert.equal(formatMessage(parts, values, new Intl.PluralRules("en")), "{ $second } and $&");
});
