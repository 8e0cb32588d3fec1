import assert from "node:assert/strict";
import { test } from "node:test";
import { hasCountedDown } from "../../injected/countdown.js";

test("a time that runs down leaves a control the same", () => {
  for (const [then, now] of [
    ["Stay signed in (60)", "Stay signed in (9)"],
    ["Resend in 1:00", "Resend in 0:59"],
    ["Skip in 2 seconds", "Skip in 1 second"],
    ["Continue in 10…", "Continue in 8…"],
  ])
    assert.ok(hasCountedDown(then, now), now);
});

test("another sum, a larger count or other words do not", () => {
  for (const [then, now] of [
    ["Pay ₹500", "Pay ₹400"],
    ["Delete (3)", "Delete (300)"],
    ["Stay signed in (60)", "Sign out (59)"],
    ["Buy 20 shares", "Buy 10 shares"],
  ])
    assert.ok(!hasCountedDown(then, now), now);
});
