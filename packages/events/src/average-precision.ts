import { InputError } from "@openstbench/core";

type LabelledScores = { readonly truth: ArrayLike<boolean | number>; readonly scores: ArrayLike<number> };

/**
 * scikit-learn's average precision: tied scores enter together, and precision is not interpolated.
 * `null` if nothing is positive.
 */
export function averagePrecision({ truth, scores }: LabelledScores): number | null {
  const values = Float64Array.from(scores);
  if (truth.length !== values.length || values.some(Number.isNaN)) {
    const problem = `there are ${truth.length} labels for ${values.filter((value) => !Number.isNaN(value)).length} scores`;
    throw new InputError({ problem, remedy: "Give one score, not NaN, for each label." });
  }
  const positives = values.filter((_, i) => truth[i]);
  return positives.length === 0 ? null : precisionAtPositives(positives, values);
}

/** The mean, over `positives`, of the precision at each one's score. Only they are sorted, in place; `all` includes them. */
export function precisionAtPositives(positives: Float64Array, all: ArrayLike<number>): number {
  positives.sort();
  // reaching[k] counts the clips that score at least as high as exactly k of the positives.
  const reaching = new Uint32Array(positives.length + 1);
  for (let i = 0; i < all.length; i++) reaching[countAtMost(positives, all[i]!)]!++;

  let sum = 0;
  let retrieved = 0;
  for (let end = positives.length; end > 0; ) {
    let start = end - 1;
    while (start > 0 && positives[start - 1] === positives[start]) start--;
    retrieved += reaching[end]!;
    sum += ((end - start) * (positives.length - start)) / retrieved;
    end = start;
  }
  return sum / positives.length;
}

function countAtMost(ascending: Float64Array, value: number): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle]! <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}
