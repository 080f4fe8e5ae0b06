import type { Settings } from "./settings.ts";

const EPSILON = 1e-16;

/** Precision and recall from 0 to 1, averaged over the orders that both sides are long enough to have. */
export function precisionAndRecall(counts: ArrayLike<number>): { precision: number; recall: number } {
  let precision = 0;
  let recall = 0;
  let orders = 0;
  for (let at = 0; at < counts.length; at += 3) {
    if (counts[at] === 0 || counts[at + 1] === 0) continue;
    precision += counts[at + 2]! / counts[at]!;
    recall += counts[at + 2]! / counts[at + 1]!;
    orders++;
  }
  return { precision: precision / (orders || 1), recall: recall / (orders || 1) };
}

function fScore(precision: number, recall: number, beta: number, whenBothZero: number): number {
  const denominator = beta ** 2 * precision + recall;
  return denominator > 0 ? ((1 + beta ** 2) * precision * recall) / denominator : whenBothZero;
}

export function scoreOf(counts: ArrayLike<number>, { beta, epsSmoothing }: Settings): number {
  if (!epsSmoothing) {
    const { precision, recall } = precisionAndRecall(counts);
    return 100 * fScore(precision, recall, beta, 0);
  }
  let sum = 0;
  for (let at = 0; at < counts.length; at += 3) {
    const share = (total: number) => (total > 0 ? counts[at + 2]! / total : EPSILON);
    sum += fScore(share(counts[at]!), share(counts[at + 1]!), beta, EPSILON);
  }
  return (100 * sum) / (counts.length / 3);
}
