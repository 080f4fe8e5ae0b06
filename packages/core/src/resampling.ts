import { DRAWS_AT_ONCE } from "./kernels/draws.ts";
import type { Metric } from "./metric.ts";
import { checkOptionNames } from "./options.ts";
import { type Pooling, totalsOf } from "./pooling.ts";
import { firstState, seededRandom } from "./random.ts";
import { termColumns, type Weights, weightedTotals } from "./weighted-totals.ts";
import { arraysIn, workspaceFor } from "./workspace.ts";

/** How many resamples to draw. The same seed gives the same draws on every machine. */
export type Resampling = { readonly draws: number; readonly seed: number };

type Scorer<Stats> = Pick<Metric<Stats>, "aggregate" | "pooling">;

/**
 * The score of each resample, drawn with replacement. The picks depend only on the seed and the number of samples,
 * so two systems' lists in the same order are paired draw by draw.
 */
export function* bootstrapScores<Stats>(
  metric: Scorer<Stats>,
  stats: readonly Stats[],
  resampling: Resampling,
): Generator<number | null> {
  checkOptionNames("bootstrapScores()", resampling, ["draws", "seed"]);
  const { draws, seed } = resampling;
  const count = stats.length;
  const { pooling } = metric;
  if (pooling === undefined) {
    const random = seededRandom(seed);
    for (let draw = 0; draw < draws; draw++) yield metric.aggregate(stats.map(() => stats[(random() * count) | 0]!));
    return;
  }
  const totalsFor = weightedTotals(termColumns(stats, (sample) => pooling.terms(sample)));
  const picksFor = picksOf(count, resampling);
  for (let done = 0; done < draws; done += DRAWS_AT_ONCE) {
    for (const totals of totalsFor(picksFor(done / DRAWS_AT_ONCE)).slice(0, draws - done)) yield pooling.score(totals);
  }
}

/** Gives one block of draws after another, with the numbers that `seededRandom` has for this seed. */
function blocksOf(kernel: "drawPicks" | "drawSwaps", count: number, seed: number): () => Weights {
  const workspace = workspaceFor("drawing", (count * DRAWS_AT_ONCE) / 4);
  const block = arraysIn(workspace)(Uint8Array, count * DRAWS_AT_ONCE);
  let state = firstState(seed);
  return () => {
    state = workspace.kernels[kernel](workspace.at(block), count, state);
    return block.slice();
  };
}

const MOST_KEPT_PICKS = 2 ** 24;

/** Every metric and system of a run asks for the same picks, so the latest are kept unless they are very many. */
let kept: { readonly key: string; readonly picksFor: (block: number) => Weights } | undefined;

/** How often each sample is picked, in blocks of draws that must be asked for in order. */
function picksOf(count: number, { draws, seed }: Resampling): (block: number) => Weights {
  const nextBlock = blocksOf("drawPicks", count, seed);
  if (count * draws > MOST_KEPT_PICKS) return nextBlock;
  const key = `${count} ${seed}`;
  const blocks: Weights[] = [];
  const picksFor = (block: number) => {
    blocks[block] ??= nextBlock();
    return blocks[block];
  };
  if (kept?.key !== key) kept = { key, picksFor };
  return kept.picksFor;
}

/** Approximate randomisation: the second score minus the first, each time with a random half of the pairs swapped. */
export function* shuffledDifferences<Stats>(
  metric: Scorer<Stats>,
  first: readonly Stats[],
  second: readonly Stats[],
  resampling: Resampling,
): Generator<number | null> {
  checkOptionNames("shuffledDifferences()", resampling, ["draws", "seed"]);
  const { pooling } = metric;
  if (pooling !== undefined) {
    const swapsOf = (stats: readonly Stats[]) => swappedTotals(pooling, stats, resampling);
    yield* differencesAfterSwaps(pooling, swapsOf(first), swapsOf(second));
    return;
  }
  const random = seededRandom(resampling.seed);
  for (let draw = 0; draw < resampling.draws; draw++) {
    const swapped = first.map(() => random() < 0.5);
    const mix = (own: readonly Stats[], other: readonly Stats[]) =>
      metric.aggregate(own.map((stats, sample) => (swapped[sample] ? other[sample]! : stats)));
    yield minus(mix(second, first), mix(first, second));
  }
}

const minus = (a: number | null, b: number | null) => (a === null || b === null ? null : a - b);

/**
 * One system's half of a randomisation, which serves all its pairs: first the totals of all its samples, then for each
 * draw those of the samples that it hands over.
 */
export function* swappedTotals<Stats>(pooling: Pooling<Stats>, stats: readonly Stats[], { draws, seed }: Resampling) {
  const terms = (sample: Stats) => pooling.terms(sample);
  yield totalsOf(stats, terms);
  const totalsFor = weightedTotals(termColumns(stats, terms));
  const nextSwaps = blocksOf("drawSwaps", stats.length, seed);
  for (let done = 0; done < draws; done += DRAWS_AT_ONCE) yield* totalsFor(nextSwaps()).slice(0, draws - done);
}

/** The second score minus the first in each draw, from the `swappedTotals` of both. */
export function* differencesAfterSwaps(
  pooling: Pick<Pooling<unknown>, "score">,
  first: Iterator<number[]>,
  second: Iterator<number[]>,
): Generator<number | null> {
  const [firstTotals, secondTotals]: number[][] = [first.next().value, second.next().value];
  for (let given = first.next(); !given.done; given = first.next()) {
    const moved = (second.next().value as number[]).map((taken, term) => taken - given.value[term]!);
    yield minus(
      pooling.score(secondTotals!.map((total, term) => total - moved[term]!)),
      pooling.score(firstTotals!.map((total, term) => total + moved[term]!)),
    );
  }
}

/** The central 95 % of the drawn scores, or `null` if most draws have no value. */
export function percentileInterval(scores: Iterable<number | null>): [number, number] | null {
  const all = [...scores];
  const sorted = Float64Array.from(all.filter((score): score is number => Number.isFinite(score))).sort();
  if (sorted.length * 2 <= all.length) return null;
  const tail = Math.floor(sorted.length / 40);
  return [sorted[tail]!, sorted[sorted.length - 1 - tail]!];
}
