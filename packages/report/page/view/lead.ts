/** Who leads by one metric, and whether that is more than chance. */
import { bestFirst, type PlottedMetric } from "./plotted.ts";

/** Systems go by their places among those shown. */
export type Lead = {
  readonly kind: "significant" | "not-significant" | "not-tested" | "equal" | "alone";
  readonly leader: number;
  /** The nearest of those that the leader does not beat, or else the second. */
  readonly runnerUp?: number;
  /** The others that cannot be told from the leader. */
  readonly level: readonly number[];
  /** They have a score that gives no verdict. */
  readonly unranked: readonly number[];
};

/** The systems that can be set against each other, the best first, and those whose scores cannot. */
export function fieldOf(metric: PlottedMetric) {
  const { scores, drawn } = metric;
  const valued = bestFirst(metric).filter((at) => typeof scores[at]?.value === "number");
  const isRanked = valued.some((at) => scores[at]!.rank);
  // Too few samples leave a score with no interval and no rank, for one reason, and the values still have an order.
  const isComparable = (at: number) => drawn[at] && [undefined, scores[at]!.noInterval].includes(scores[at]!.noRank);
  const contenders = valued.filter((at) => (isRanked ? scores[at]!.rank : isComparable(at)));
  return { isRanked, contenders, unranked: valued.filter((at) => !contenders.includes(at)) };
}

export function leadOf(metric: PlottedMetric): Lead | undefined {
  const { scores, drawn } = metric;
  const { isRanked, contenders, unranked } = fieldOf(metric);
  const [leader, ...others] = contenders;
  if (leader === undefined) return undefined;
  const equals = others.filter((at) => drawn[at]!.value === drawn[leader]!.value);
  const level = isRanked ? others.filter((at) => scores[at]!.leads) : equals;
  const runnerUp = level[0] ?? others[0];
  const tested = level.length > 0 ? "not-significant" : "significant";
  const ofRivals = equals.includes(level[0]!) ? "equal" : isRanked ? tested : "not-tested";
  return { kind: runnerUp === undefined ? "alone" : ofRivals, leader, runnerUp, level, unranked };
}
