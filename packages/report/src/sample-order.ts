/**
 * Every order of samples is by one side's merit less another's, ascending, where a merit is a score turned so that
 * higher is better. A system against nothing has its worst first, and nothing against a system has its best first.
 */

/** A system by its place in the run, the mean of the systems, or nothing, whose merit is 0. */
export type Side = number | "mean" | "nothing";

/** The key of the mean rank under all metrics. Every other key is a metric's id. */
export const STANDING = "";

export type SampleOrder = { readonly key: string; readonly plus: Side; readonly minus: Side };

/** By key and by `floorPlace`: no sample that was left out of the page has a lower value in that order. */
export type Floors = Readonly<Record<string, readonly (number | null)[]>>;

export function floorPlace({ plus, minus }: Omit<SampleOrder, "key">, systemCount: number): number {
  const indexOf = (side: Side) => (side === "mean" ? systemCount : side === "nothing" ? systemCount + 1 : side);
  return indexOf(plus) * (systemCount + 2) + indexOf(minus);
}
