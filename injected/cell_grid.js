// Lays out cells that span rows and columns.

export const MOST_COLUMNS = 100;

/**
 * For each row, the cell that covers each column, and whether the cell begins in that row and in that column.
 * @template {{across: number, down: number}} Cell
 * @param {Cell[][]} rows
 */
export function layOut(rows) {
  /** @type {({cell: Cell, isTop: boolean, isLeft: boolean} | undefined)[][]} */
  const grid = rows.map(() => []);
  rows.forEach((cells, top) => {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left]) left += 1;
      const right = Math.min(left + cell.across, MOST_COLUMNS);
      // A span of 0 reaches to the end.
      for (const row of grid.slice(top, cell.down ? top + cell.down : undefined)) {
        for (let column = left; column < right; column += 1) {
          row[column] = { cell, isTop: row === grid[top], isLeft: column === left };
        }
      }
      left = right;
    }
  });
  return grid;
}
