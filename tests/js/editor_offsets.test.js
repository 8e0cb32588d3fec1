import assert from "node:assert/strict";
import { test } from "node:test";
import { placeInEditor } from "../../injected/editor_offsets.js";

// Two paragraphs, of which the first has a word in bold.
const texts = [{ data: "Dear " }, { data: "team" }, { data: "\n  Thank you" }];
const held = "Dear team\nThank you";

function place(at, opens) {
  const [node, offset] = placeInEditor(texts, held, at, opens);
  return `${node.data.slice(0, offset)}|${node.data.slice(offset)}`;
}

test("a passage begins in the node of its first letter, and ends in that of its last", () => {
  assert.equal(place(0, true), "|Dear ");
  assert.equal(place(held.indexOf("team"), true), "|team");
  assert.equal(place(held.indexOf("\n"), false), "team|");
  assert.equal(place(held.indexOf("Thank"), true), "\n  |Thank you");
  assert.equal(place(held.length, false), "\n  Thank you|");
});

test("a value that the nodes no longer hold has changed", () => {
  assert.throws(() => placeInEditor(texts.slice(0, 2), held, held.length, false), { reason: "changed" });
});
