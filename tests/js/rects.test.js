import assert from "node:assert/strict";
import { test } from "node:test";
import * as rects from "../../injected/rects.js";

const box = (...rect) => rects.fromRect(rect);

/** The same pairs at every run. */
function* pairsOfBoxes(count) {
  let seed = 1;
  const next = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const any = () => box(next(40) - 20, next(40) - 20, 1 + next(30), 1 + next(30));
  for (let made = 0; made < count; made++) yield [any(), any()];
}

test("two boxes meet just where they have something in common, and their union encloses both", () => {
  for (const [a, b] of pairsOfBoxes(500)) {
    assert.equal(rects.meets(a, b), !rects.isEmpty(rects.common(a, b)));
    assert.ok(rects.encloses(rects.union(a, b), a) && rects.encloses(rects.union(a, b), b));
  }
});

test("boxes that only touch do not meet, and an empty one adds nothing to a union", () => {
  assert.equal(rects.meets(box(0, 0, 10, 10), box(10, 0, 10, 10)), false);
  assert.deepEqual(rects.union(rects.NOWHERE, box(50, 50, 5, 5)), box(50, 50, 5, 5));
});

test("a row is shared from half of the lower box's height", () => {
  assert.equal(rects.sameRow(box(0, 0, 10, 40), box(500, 34, 10, 10)), true);
  assert.equal(rects.sameRow(box(0, 0, 10, 40), box(500, 35, 10, 10)), false);
});

test("a marked part of an element comes back, and follows the element's size", () => {
  for (const [inner, outer] of pairsOfBoxes(200)) {
    assert.ok(rects.sameBox(rects.partOf(rects.fractionsOf(inner, outer), outer), inner));
  }
  const part = rects.fractionsOf(box(10, 10, 20, 20), box(0, 0, 40, 40));
  assert.deepEqual(rects.partOf(part, box(100, 0, 80, 80)), box(120, 20, 40, 40));
});

test("the app gets tenths of a pixel", () => {
  assert.deepEqual(rects.toRect(box(1.26, 2.04, 3.33, 4)), [1.3, 2, 3.3, 4]);
});
