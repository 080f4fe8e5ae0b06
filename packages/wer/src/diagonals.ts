/** Stops text that repeats itself, on which every diagonal is long, from costing the product of the two lengths. */
const MAX_COMPARISONS = 300_000_000;

/** Entry `edits + k` is how many reference units `edits` edits can cover on the diagonal k = column - row. */
export type Frontier = Int32Array;

export function reachOf(frontier: Frontier, diagonal: number): number {
  const at = (frontier.length >> 1) + diagonal;
  return at >= 0 && at < frontier.length ? frontier[at]! : -2;
}

/**
 * Edit distance by Ukkonen's (1985) diagonal method, whose cost grows with the length plus the square of the distance.
 * Gives `undefined` beyond `maxEdits`. Each frontier is added to `history`, if there is one.
 */
export function diagonalDistance(
  reference: readonly number[],
  hypothesis: readonly number[],
  maxEdits: number,
  history?: Frontier[],
): number | undefined {
  const goal = hypothesis.length - reference.length;
  if (Math.abs(goal) > maxEdits) return undefined;
  let previous: Frontier = Int32Array.of(-1);
  let comparisons = 0;
  for (let edits = 0; edits <= maxEdits && comparisons <= MAX_COMPARISONS; edits++) {
    const frontier = new Int32Array(2 * edits + 1).fill(-2);
    for (let k = Math.max(-edits, -reference.length); k <= Math.min(edits, hypothesis.length); k++) {
      const last = Math.min(reference.length, hypothesis.length - k);
      const start = Math.max(reachOf(previous, k) + 1, reachOf(previous, k + 1) + 1, reachOf(previous, k - 1));
      let row = Math.min(start, last);
      while (row < last && reference[row] === hypothesis[row + k]) row++;
      comparisons += row - start;
      frontier[edits + k] = row;
    }
    history?.push(frontier);
    if (reachOf(frontier, goal) === reference.length) return edits;
    previous = frontier;
  }
  return undefined;
}
