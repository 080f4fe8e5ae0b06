import type { GroupResult, Result } from "@openstbench/core";

export const NO_VALUE = "–";

/** A record's own entry: ids and names come from users, and may be `constructor`. */
export const own = <Value>(record: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined =>
  record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;

export const mapValues = <From, To>(record: Readonly<Record<string, From>>, change: (value: From) => To) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

function firstValue(groups: readonly GroupResult[], metric: string): number {
  const group = groups.find(({ scores }) => own(scores, metric)?.value);
  return own(group?.scores, metric)?.value ?? 0;
}

/** One number of decimals for all of a metric's values, so that they line up and can be compared by eye. */
export function decimalsOf(result: Result, metric: string): number {
  if (own(result.metrics, metric)?.unit === "ms") return 1;
  const sizes = result.systems.map(({ scores, groups }) => own(scores, metric)?.value ?? firstValue(groups, metric));
  const largest = Math.max(0, ...sizes.map(Math.abs));
  if (largest === 0 || largest >= 5) return 2;
  if (largest >= 1.5) return 3;
  return Math.min(10, Math.max(4, 1 - Math.floor(Math.log10(largest))));
}

export function fixed(value: number | null | undefined, decimals: number): string {
  if (value === null || value === undefined) return NO_VALUE;
  return value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
}

/** Short enough to keep the page small, and finer than any table shows. */
export const rounded = (value: number) => Number(value.toPrecision(8));

export const signed = (value: number, decimals: number) => fixed(value, decimals).replace(/^(?=[\d.]*[1-9])/, "+");

export const pText = (p: number) => (p < 0.0005 ? "p<0.001" : `p=${p.toFixed(3)}`);

export const mean = (values: readonly number[]) =>
  values.length === 0 ? undefined : values.reduce((sum, value) => sum + value) / values.length;

/** Interpolates between the two nearest values. */
export function quantile(ascending: ArrayLike<number>, share: number): number {
  const position = share * (ascending.length - 1);
  const below = ascending[Math.floor(position)]!;
  return below + (ascending[Math.ceil(position)]! - below) * (position % 1);
}
