import assert from "node:assert/strict";
import { test } from "node:test";
import { replyTo, wellFormedJson } from "../../injected/channel.js";
import { Failure } from "../../injected/failure.js";

const handlers = {
  raiseShield() {},
  findText: async ({ text }) => text.length,
  covered() {
    throw new Failure("covered");
  },
  crashes() {
    throw new TypeError("Devika Rao is not a function");
  },
};
const reply = (name, order = {}) => replyTo(handlers, { id: 7, name, order });

test("an order is answered under its id, and nothing is null", async () => {
  assert.deepEqual(await reply("findText", { text: "fee" }), { kind: "answer", id: 7, value: 3 });
  assert.deepEqual(await reply("raiseShield"), { kind: "answer", id: 7, value: null });
});

test("an unknown order fails, even one that every object has", async () => {
  for (const name of ["raiseSheild", "", "toString", "constructor", "__proto__"]) {
    assert.deepEqual(await reply(name), { kind: "failure", id: 7, failure: "broken" }, name);
  }
});

test("a failure gives its name, and any other error none of its text", async () => {
  assert.deepEqual(await reply("covered"), { kind: "failure", id: 7, failure: "covered" });
  assert.deepEqual(await reply("crashes"), { kind: "failure", id: 7, failure: "broken" });
});

test("half a surrogate pair is replaced, and nothing else", () => {
  const sent = (text) => JSON.parse(wellFormedJson({ text })).text;
  assert.equal(sent("a\ud83d b\ude00"), "a\ufffd b\ufffd");
  for (const text of ["😀 नाम", "\\ud83d", "\\\\ud83d\n"]) assert.equal(sent(text), text);
});
