import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut, MOST_COLUMNS } from "../../injected/cell_grid.js";

const cell = (name, across = 1, down = 1) => ({ name, across, down });
const names = (rows) => layOut(rows).map((row) => row.map((place) => place.cell.name).join(""));

test("a cell stands beside those that reach down into its row", () => {
  const rows = [[cell("a", 1, 2), cell("b", 2)], [cell("c"), cell("d", 1, 0)], [cell("e", 2)]];
  assert.deepEqual(names(rows), ["abb", "acd", "eed"]);
  assert.deepEqual(
    layOut(rows)[1].map((place) => place.isTop),
    [false, true, true],
  );
});

test("a huge span stops at the last row and the widest table", () => {
  assert.deepEqual(names([[cell("a", 1000, 65534)]]), ["a".repeat(MOST_COLUMNS)]);
});
