import { bootstrapScores, type Metric, type Resampling } from "@openstbench/core";
import { collect } from "../pause.ts";

/** One language's statistics. Languages are scored and resampled apart, and only their scores are averaged. */
export type Stratum = { readonly language: string; readonly metric: Metric; readonly stats: readonly unknown[] };

export type Draws = readonly (number | null)[];

const finiteOrNull = (value: number | null) => (Number.isFinite(value) ? value : null);

export function meanOrNull(values: readonly (number | null)[]): number | null {
  if (values.length === 0 || values.includes(null)) return null;
  return finiteOrNull((values as number[]).reduce((sum, value) => sum + value) / values.length);
}

export const valueOfStratum = ({ metric, stats }: Stratum) =>
  stats.length === 0 ? null : finiteOrNull(metric.aggregate(stats));

/** The mean over languages, draw by draw. */
export const meanDraws = (perLanguage: readonly Draws[]): Draws =>
  perLanguage.length === 1
    ? perLanguage[0]!
    : perLanguage[0]!.map((_, at) => meanOrNull(perLanguage.map((draws) => draws[at]!)));

/** Draws resamples, each list of statistics once: a paired test mostly needs the very draws of the intervals. */
export class Resampler {
  readonly resampling: Resampling;
  readonly signal: AbortSignal | undefined;
  readonly #drawn = new Map<Metric, { stratum: Stratum; draws: Draws }[]>();

  constructor(resampling: Resampling, signal: AbortSignal | undefined) {
    this.resampling = resampling;
    this.signal = signal;
  }

  /** Each language gets its own seed, or languages of equal size would make the same picks. */
  resamplingFor(language: string): Resampling {
    const { draws, seed } = this.resampling;
    const mixIn = (mixed: number, letter: string) => (Math.imul(mixed, 31) + letter.charCodeAt(0)) | 0;
    return { draws, seed: [...language].reduce(mixIn, seed) };
  }

  async bootstrap(strata: readonly Stratum[]): Promise<Draws> {
    const perLanguage: Draws[] = [];
    for (const stratum of strata) perLanguage.push(await this.#bootstrapOne(stratum));
    return meanDraws(perLanguage);
  }

  async #bootstrapOne(stratum: Stratum): Promise<Draws> {
    const { language, metric, stats } = stratum;
    const drawn = this.#drawn.get(metric) ?? [];
    const isSame = (other: Stratum) =>
      other.language === language &&
      other.stats.length === stats.length &&
      other.stats.every((it, at) => it === stats[at]);
    const known = drawn.find((candidate) => isSame(candidate.stratum));
    if (known) return known.draws;
    const draws = await collect(bootstrapScores(metric, stats, this.resamplingFor(language)), this.signal);
    this.#drawn.set(metric, [...drawn, { stratum, draws }]);
    return draws;
  }
}
