// The fast path of resampling. Its oracle is `aggregate` over each resample, in the tests.
import { DRAWS_AT_ONCE } from "./kernels/draws.ts";
import { arraysIn, workspaceFor } from "./workspace.ts";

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

/** Which call of `weightedTotals` has its terms in the shared workspace. Several may be under way, and take turns. */
let holder: symbol | undefined;

/** Gives, for each draw, the weighted sum of each column. Neighbouring columns of counts are summed as one. */
export function weightedTotals(columns: readonly Float64Array[]): (weights: Weights) => number[][] {
  const passes: { values: Float64Array; isPair: boolean }[] = [];
  for (let term = 0; term < columns.length; term++) {
    const [low, high] = [columns[term]!, columns[term + 1]];
    const isPair = high !== undefined && fitsInLane(low) && fitsInLane(high);
    passes.push({ values: isPair ? low.map((value, sample) => value + high[sample]! * LANE) : low, isPair });
    if (isPair) term++;
  }
  const samples = columns[0]?.length ?? 0;
  const evenPasses = passes.length + (passes.length % 2);
  const blockSize = samples * DRAWS_AT_ONCE;
  const workspace = workspaceFor("summing", 2 * (evenPasses * (samples + DRAWS_AT_ONCE) + blockSize) + blockSize / 4);
  const take = arraysIn(workspace);
  const terms = take(Float64Array, evenPasses * samples);
  const sums = take(Float64Array, evenPasses * DRAWS_AT_ONCE);
  const wide = take(Float64Array, blockSize);
  const block = take(Uint8Array, blockSize);
  const self = Symbol();
  return (weights) => {
    if (holder !== self) {
      for (const [pass, { values }] of passes.entries()) terms.set(values, pass * samples);
      terms.fill(0, passes.length * samples);
      holder = self;
    }
    // Samples with no terms at all give no columns, and so leave no room for their weights.
    if (samples > 0) block.set(weights);
    workspace.kernels.sumWeighted(
      workspace.at(terms),
      samples,
      evenPasses,
      workspace.at(block),
      workspace.at(wide),
      workspace.at(sums),
    );
    const totals: number[][] = [];
    for (let draw = 0; draw < DRAWS_AT_ONCE; draw++) {
      const ofDraw: number[] = [];
      for (let pass = 0; pass < passes.length; pass++) {
        const sum = sums[pass * DRAWS_AT_ONCE + draw]!;
        const high = Math.floor(sum / LANE);
        if (passes[pass]!.isPair) ofDraw.push(sum - high * LANE, high);
        else ofDraw.push(sum);
      }
      totals.push(ofDraw);
    }
    return totals;
  };
}
