// The fast path of resampling. Its oracle is `aggregate` over each resample, in the tests.

/** How many draws share one pass over the terms. The loop below is unrolled for exactly this many. */
export const DRAWS_AT_ONCE = 4;

/** How often each sample counts in each of `DRAWS_AT_ONCE` draws. A sample's weights lie side by side. */
export type Weights = Uint8Array;

/** Every sample's terms, one array per term. */
export function termColumns<Stats>(
  stats: readonly Stats[],
  terms: (stats: Stats) => ArrayLike<number>,
): Float64Array[] {
  const columns: Float64Array[] = [];
  for (let sample = 0; sample < stats.length; sample++) {
    const row = terms(stats[sample]!);
    while (columns.length < row.length) columns.push(new Float64Array(stats.length));
    for (let term = 0; term < row.length; term++) columns[term]![sample] = row[term]!;
  }
  return columns;
}

/** Two whole numbers below this fit in one double, exactly. */
const LANE = 2 ** 26;

/** Whether no draw's total can leave its lane. The weights of a draw add up to at most the number of samples. */
function fitsInLane(column: Float64Array): boolean {
  const most = (LANE - 1) / column.length;
  for (let sample = 0; sample < column.length; sample++) {
    const term = column[sample]!;
    if (!(term >= 0 && term <= most && Math.floor(term) === term)) return false;
  }
  return true;
}

/** Gives, for each draw, the weighted sum of each column. Neighbouring columns of counts are summed as one. */
export function weightedTotals(columns: readonly Float64Array[]): (weights: Weights) => number[][] {
  const passes: { values: Float64Array; isPair: boolean }[] = [];
  for (let term = 0; term < columns.length; term++) {
    const [low, high] = [columns[term]!, columns[term + 1]];
    const isPair = high !== undefined && fitsInLane(low) && fitsInLane(high);
    passes.push({ values: isPair ? low.map((value, sample) => value + high[sample]! * LANE) : low, isPair });
    if (isPair) term++;
  }
  const sums = new Float64Array(2 * DRAWS_AT_ONCE);
  return (weights) => {
    const totals: number[][] = [[], [], [], []];
    for (let pass = 0; pass < passes.length; pass++) {
      const { values, isPair } = passes[pass]!;
      if (pass % 2 === 0) sumWeighted(values, passes[pass + 1]?.values ?? values, weights, sums);
      for (let draw = 0; draw < DRAWS_AT_ONCE; draw++) {
        const sum = sums[(pass % 2) * DRAWS_AT_ONCE + draw]!;
        const high = Math.floor(sum / LANE);
        if (isPair) totals[draw]!.push(sum - high * LANE, high);
        else totals[draw]!.push(sum);
      }
    }
    return totals;
  };
}

/** Writes each draw's sum of `left`, then of `right`. Reading the weights costs most, so two columns share that. */
function sumWeighted(left: Float64Array, right: Float64Array, weights: Weights, sums: Float64Array): void {
  let left0 = 0;
  let left1 = 0;
  let left2 = 0;
  let left3 = 0;
  let right0 = 0;
  let right1 = 0;
  let right2 = 0;
  let right3 = 0;
  for (let sample = 0, at = 0; sample < left.length; sample++, at += DRAWS_AT_ONCE) {
    const a = left[sample]!;
    const b = right[sample]!;
    const weight0 = weights[at]!;
    const weight1 = weights[at + 1]!;
    const weight2 = weights[at + 2]!;
    const weight3 = weights[at + 3]!;
    left0 += a * weight0;
    left1 += a * weight1;
    left2 += a * weight2;
    left3 += a * weight3;
    right0 += b * weight0;
    right1 += b * weight1;
    right2 += b * weight2;
    right3 += b * weight3;
  }
  sums.set([left0, left1, left2, left3, right0, right1, right2, right3]);
}
