import { bootstrapScores, type Metric, type Resampling, shuffledDifferences } from "@openstbench/core";
import { differencesAfterSwaps, optionWord, swappedTotals } from "@openstbench/core/internal";
import { collect } from "../pause.ts";
import { effectiveCount } from "./few-units.ts";
import { type Draws, meanDraws, type Stratum, valueOfStratum } from "./strata.ts";
import { asUnits, type Drawable, type Units } from "./units.ts";

/** Below these an interval is too unsure to be called 95 %. */
const FEWEST_SAMPLES = 10;
export const FEWEST_UNITS = 5;

const isSameList = (a: readonly unknown[], b: readonly unknown[]) =>
  a.length === b.length && a.every((it, at) => it === b[at]);

/** What has been worked out for a stratum. Draws are kept by the units that they were drawn from. */
type Known = {
  readonly stratum: Stratum;
  readonly value: number | null;
  readonly bootstraps: Map<string, Draws>;
  readonly swaps: Map<string, readonly number[][]>;
};

/** Draws resamples, each list of statistics once: the tests of all pairs mostly need the very draws of the intervals. */
export class Resampler {
  readonly resampling: Resampling;
  readonly signal: AbortSignal | undefined;
  /** Without them, single samples are drawn. */
  readonly units: Units | undefined;
  readonly #known = new Map<Metric, Known[]>();

  constructor(resampling: Resampling, units: Units | undefined, signal: AbortSignal | undefined) {
    this.resampling = resampling;
    this.units = units;
    this.signal = signal;
  }

  valueOf(stratum: Stratum): number | null {
    return this.#knownOf(stratum).value;
  }

  /** Why these strata cannot be resampled, if they cannot. */
  whyTooFew(strata: readonly Stratum[], fewestUnits = FEWEST_UNITS): string | undefined {
    const where = strata.length > 1 ? " in a language" : "";
    if (strata.some(({ rows }) => rows.length < FEWEST_SAMPLES)) return `fewer than ${FEWEST_SAMPLES} samples${where}`;
    if (this.units === undefined) return undefined;
    const count = Math.min(...strata.map((stratum) => this.#unitSizes(stratum).length));
    if (count >= fewestUnits) return undefined;
    const remedy = `${optionWord("resampleBy", "sample")} takes the samples as independent`;
    return `too few groups by ${this.units.column}${where} (${count}, where ${fewestUnits} are needed); ${remedy}`;
  }

  /** What the language with the fewest units has, as units of equal size. `undefined` where samples are drawn. */
  unitCount(strata: readonly Stratum[]): number | undefined {
    return this.units && Math.min(...strata.map((stratum) => effectiveCount(this.#unitSizes(stratum))));
  }

  async bootstrap(strata: readonly Stratum[]): Promise<Draws> {
    const drawn = this.#unitsIn(strata);
    const perLanguage: Draws[] = [];
    for (const stratum of strata) {
      const draw = ({ scorer, stats }: Drawable) => bootstrapScores(scorer, stats, this.#resamplingFor(stratum));
      perLanguage.push(await this.#once(this.#knownOf(stratum).bootstraps, stratum, drawn, draw));
    }
    return meanDraws(perLanguage);
  }

  /** The second's score minus the first's, each time with a random half of the samples, or of the units, swapped. */
  async shuffle(firsts: readonly Stratum[], seconds: readonly Stratum[]): Promise<Draws> {
    const drawn = this.#unitsIn(firsts);
    const perLanguage: Draws[] = [];
    for (const [at, first] of firsts.entries()) {
      perLanguage.push(await collect(await this.#shuffleOne(first, seconds[at]!, drawn), this.signal));
    }
    return meanDraws(perLanguage);
  }

  async #shuffleOne(first: Stratum, second: Stratum, drawn: readonly number[]): Promise<Iterable<number | null>> {
    const resampling = this.#resamplingFor(first);
    const { scorer, stats } = this.#drawable(first, drawn);
    const { pooling } = scorer;
    if (pooling === undefined)
      return shuffledDifferences(scorer, stats, this.#drawable(second, drawn).stats, resampling);
    const swapsOf = (stratum: Stratum) =>
      this.#once(this.#knownOf(stratum).swaps, stratum, drawn, (it) => swappedTotals(pooling, it.stats, resampling));
    return differencesAfterSwaps(pooling, (await swapsOf(first)).values(), (await swapsOf(second)).values());
  }

  async #once<Item>(
    kept: Map<string, readonly Item[]>,
    stratum: Stratum,
    drawn: readonly number[],
    draw: (drawable: Drawable) => Iterable<Item>,
  ): Promise<readonly Item[]> {
    const key = drawn.join();
    if (!kept.has(key)) kept.set(key, await collect(draw(this.#drawable(stratum, drawn)), this.signal));
    return kept.get(key)!;
  }

  #drawable(stratum: Stratum, drawn: readonly number[]): Drawable {
    return this.units ? asUnits(stratum, this.units, drawn) : { scorer: stratum.metric, stats: stratum.stats };
  }

  /** The units of all the languages: a talk that is scored in several is drawn for all of them at once. */
  #unitsIn(strata: readonly Stratum[]): number[] {
    const { units } = this;
    return units ? [...new Set(strata.flatMap(({ rows }) => rows.map((row) => units.ofRow[row]!)))] : [];
  }

  #unitSizes({ rows }: Stratum): number[] {
    const sizes = new Map<number, number>();
    for (const unit of rows.map((row) => this.units!.ofRow[row]!)) sizes.set(unit, (sizes.get(unit) ?? 0) + 1);
    return [...sizes.values()];
  }

  /** Where samples are drawn, each language gets its own seed, or languages of equal size would make the same picks. */
  #resamplingFor({ language }: Stratum): Resampling {
    const { draws, seed } = this.resampling;
    const mixIn = (mixed: number, letter: string) => (Math.imul(mixed, 31) + letter.charCodeAt(0)) | 0;
    return { draws, seed: this.units ? seed : [...language].reduce(mixIn, seed) };
  }

  #knownOf(stratum: Stratum): Known {
    const { metric, rows, stats } = stratum;
    const ofMetric = this.#known.get(metric) ?? this.#known.set(metric, []).get(metric)!;
    let known = ofMetric.find((it) => isSameList(it.stratum.stats, stats) && isSameList(it.stratum.rows, rows));
    if (known === undefined) {
      known = { stratum, value: valueOfStratum(stratum), bootstraps: new Map(), swaps: new Map() };
      ofMetric.push(known);
    }
    return known;
  }
}
