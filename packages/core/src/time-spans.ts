// Lists of stretches of time that are in order and do not overlap.
import type { TimeSpan } from "./trace.ts";

export const totalMs = (spans: readonly TimeSpan[]): number =>
  spans.reduce((sum, [startMs, endMs]) => sum + endMs - startMs, 0);

export const shiftedBy = (spans: readonly TimeSpan[], byMs: number): TimeSpan[] =>
  spans.map(([startMs, endMs]) => [startMs + byMs, endMs + byMs]);

/** The time that lies in both lists. */
export function sharedBy(first: readonly TimeSpan[], second: readonly TimeSpan[]): TimeSpan[] {
  const shared: TimeSpan[] = [];
  for (let [i, j] = [0, 0]; i < first.length && j < second.length; ) {
    const [a, b] = [first[i]!, second[j]!];
    const span = [Math.max(a[0], b[0]), Math.min(a[1], b[1])] as const;
    if (span[0] < span[1]) shared.push(span);
    if (a[1] < b[1]) i++;
    else j++;
  }
  return shared;
}

/** Makes such a list of any stretches. */
export function unionOf(spans: readonly TimeSpan[]): TimeSpan[] {
  const union: [number, number][] = [];
  for (const [startMs, endMs] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = union.at(-1);
    if (last !== undefined && startMs <= last[1]) last[1] = Math.max(last[1], endMs);
    else union.push([startMs, endMs]);
  }
  return union;
}

/** Where a moment lies once the stretches are put end to end. */
export const joinedTimeOf = (spans: readonly TimeSpan[], ms: number): number =>
  totalMs(sharedBy(spans, [[-Infinity, ms]]));

/** The inverse, for a stretch: the parts of `spans` that it covers once they are put end to end. */
export function spansOfJoined(spans: readonly TimeSpan[], [fromMs, toMs]: TimeSpan): TimeSpan[] {
  let joinedMs = 0;
  return spans.flatMap((span) => {
    const shiftMs = span[0] - joinedMs;
    joinedMs += span[1] - span[0];
    return sharedBy([span], [[fromMs + shiftMs, toMs + shiftMs]]);
  });
}
