/** A score that is a function of per-sample numbers added up, so that a resample costs only additions. */
export interface Pooling<Stats> {
  /** One sample's numbers. Every sample gives as many. */
  terms(stats: Stats): ArrayLike<number>;
  score(totals: ArrayLike<number>): number | null;
}

/** The `aggregate` and `pooling` of a metric, to spread into it. */
export type Pooled<Stats> = {
  readonly pooling: Pooling<Stats>;
  aggregate(stats: readonly Stats[]): number | null;
};

/** Adds up the terms of all samples. */
export function totalsOf<Stats>(stats: readonly Stats[], terms: (stats: Stats) => ArrayLike<number>): number[] {
  const totals: number[] = [];
  for (const sample of stats) {
    const row = terms(sample);
    while (totals.length < row.length) totals.push(0);
    for (let i = 0; i < row.length; i++) totals[i]! += row[i]!;
  }
  return totals;
}

/** Derives `aggregate` from a pooling, so that scores and their intervals share one formula. */
export function pooled<Stats>(pooling: Pooling<Stats>): Pooled<Stats> {
  return { pooling, aggregate: (stats) => (stats.length === 0 ? null : pooling.score(totalsOf(stats, pooling.terms))) };
}

/** The mean of one number per sample. Samples that give `null` stay out of it. */
export function meanOf<Stats>(select: (stats: Stats) => number | null): Pooled<Stats> {
  return pooled({
    terms(stats) {
      const value = select(stats);
      return value === null ? [0, 0] : [value, 1];
    },
    score: (totals) => (totals[1] ? totals[0]! / totals[1] : null),
  });
}
