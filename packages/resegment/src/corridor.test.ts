import fc from "fast-check";
import { expect, test } from "vitest";
import { type Measure, MOST_PER_PAIR } from "./bit-table.ts";
import { corridorOf } from "./corridor.ts";
import { MARKER } from "./vocabulary.ts";

/** Cell by cell, straight from the measure's definition. */
function plainTable(rows: readonly number[], columns: readonly number[], measure: Measure): Int32Array[] {
  const table = [new Int32Array(columns.length + 1)];
  const most = MOST_PER_PAIR[measure];
  for (const id of rows) {
    const [above, row] = [table.at(-1)!, table.at(-1)!.slice()];
    for (let j = 0; j < columns.length && id !== MARKER; j++) {
      row[j + 1] = Math.max(above[j + 1]!, row[j]!, above[j]! + (columns[j] === id ? most : most - 1));
    }
    table.push(row);
  }
  return table;
}

test.for<Measure>(["common", "edits"])("a corridor by %s holds every cell of every good path", (measure) => {
  const ids = (min: number) => fc.array(fc.integer({ min, max: 5 }), { minLength: 1, maxLength: 60, size: "max" });
  fc.assert(
    // What the sides share lies off the diagonal, and lets the search leave cells out.
    fc.property(ids(0), ids(0), ids(MARKER), ids(0), fc.nat(4), (first, second, ofRows, ofColumns, slack) => {
      const rows = [...first, ...ofRows, ...second];
      const columns = [...first, ...second, ...ofColumns];
      const before = plainTable(rows, columns, measure);
      const after = plainTable([...rows].reverse(), [...columns].reverse(), measure).reverse();
      const sides = { rows: Int32Array.from(rows), columns: Int32Array.from(columns) };
      const { bestScore, band } = corridorOf(sides, measure, slack);
      expect(bestScore).toBe(before.at(-1)!.at(-1));
      const holds = (i: number, j: number) => (j > band.from[i]! || band.from[i] === 0) && j <= band.to[i]!;
      const isGood = (i: number, j: number) => before[i]![j]! + after[i]![columns.length - j]! >= bestScore - slack;
      expect(before.findIndex((row, i) => row.some((_, j) => isGood(i, j) && !holds(i, j)))).toBe(-1);
    }),
    { numRuns: 100, seed: 1 },
  );
});
