import { OptionError, type PairedTest, type Resampling } from "@openstbench/core";
import { PAIRED_TESTS } from "@openstbench/core/internal";

export type StatisticsOptions = {
  /** The system that the others are tested against. Default: the first. */
  readonly baseline?: string;
  /** Default: `bootstrap`. */
  readonly test?: PairedTest;
  /** Adds `pHolm`: each metric's p-values, corrected for the number of systems tested. */
  readonly holm?: boolean;
  /** Columns whose every combination of values is also scored apart: any tag, `source_lang`, `emotion`. */
  readonly groupBy?: readonly string[];
  /** Resamples for intervals and tests. Default: 1000. With 0 there are neither. */
  readonly draws?: number;
  readonly seed?: number;
  readonly signal?: AbortSignal;
};

export const STATISTICS_OPTIONS = ["baseline", "test", "holm", "groupBy", "draws", "seed", "signal"] as const;

/** Below this a bootstrap interval is far too narrow to be called 95 %. */
export const FEWEST_SAMPLES = 10;

const FEWEST_DRAWS = 100;

export const resamplingOf = ({ draws = 1000, seed = 12345 }: StatisticsOptions): Resampling => ({ draws, seed });

export function checkStatisticsOptions(options: StatisticsOptions, systems: readonly { name: string }[]): void {
  const { baseline, test } = options;
  const { draws, seed } = resamplingOf(options);
  if (baseline !== undefined && !systems.some(({ name }) => name === baseline)) {
    throw new OptionError({
      problem: `no system is named "${baseline}"`,
      remedy: `Choose the baseline from: ${systems.map(({ name }) => name).join(", ")}.`,
    });
  }
  if (test !== undefined && !PAIRED_TESTS.includes(test)) {
    throw new OptionError({
      problem: `there is no test "${test}"`,
      remedy: `Choose from: ${PAIRED_TESTS.join(", ")}.`,
    });
  }
  if (!Number.isInteger(draws) || (draws !== 0 && draws < FEWEST_DRAWS)) {
    throw new OptionError({
      problem: `${draws} draws cannot give a 95 % interval`,
      remedy: `Give a whole number from ${FEWEST_DRAWS} up, or 0 for no intervals and tests.`,
    });
  }
  if (!Number.isInteger(seed))
    throw new OptionError({ problem: `the seed is ${seed}`, remedy: "Give a whole number." });
}
