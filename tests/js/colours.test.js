import assert from "node:assert/strict";
import { test } from "node:test";
import { channels } from "../../injected/colours.js";

test("a colour without an alpha is opaque", () => {
  assert.deepEqual(channels("rgb(255, 0, 12)"), [255, 0, 12, 1]);
  assert.deepEqual(channels("rgba(0, 0, 0, 0.25)"), [0, 0, 0, 0.25]);
});

test("of another colour space only the alpha is known", () => {
  assert.deepEqual(channels("oklch(0.7 0.1 200 / 0.5)"), [Number.NaN, Number.NaN, Number.NaN, 0.5]);
  assert.equal(channels("color(display-p3 1 0 0)")[3], 1);
});
