import { OptionError, type PairedTest, type Resampling, type SampleRecord } from "@openstbench/core";
import { BY_SAMPLE, PAIRED_TESTS } from "@openstbench/core/internal";
import { checkColumns } from "./groups.ts";

/** How scores get their intervals, tests and groups. None of these needs a sample to be measured again. */
export type StatisticsOptions = {
  /** The system that the others are tested against. Default: the first. */
  readonly baseline?: string;
  /** Default: `bootstrap`. */
  readonly test?: PairedTest;
  /** Adds `pHolm`: each metric's p-values, corrected for the number of tests. Ranks then follow those. */
  readonly holm?: boolean;
  /** Columns whose every combination of values is also scored apart: any tag, `source_lang`, `emotion`. */
  readonly groupBy?: readonly string[];
  /**
   * A column whose groups are drawn whole for intervals and tests, such as talks or speakers, or `sample`.
   * Default: `recording` for long form, else `sample`.
   */
  readonly resampleBy?: string;
  /** Resamples for intervals and tests. Default: 1000. With 0 there are neither. */
  readonly draws?: number;
  readonly seed?: number;
  readonly signal?: AbortSignal;
};

export const STATISTICS_OPTIONS = [
  "baseline",
  "test",
  "holm",
  "groupBy",
  "resampleBy",
  "draws",
  "seed",
  "signal",
] as const;

const FEWEST_DRAWS = 100;

export const resamplingOf = ({ draws = 1000, seed = 12345 }: StatisticsOptions): Resampling => ({ draws, seed });

/** `records` is called only if a column is named. */
export function checkStatisticsOptions(
  options: StatisticsOptions,
  systems: readonly { name: string }[],
  records: () => readonly SampleRecord[],
): void {
  const { baseline, test, groupBy, resampleBy = BY_SAMPLE } = options;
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
  if (groupBy?.length) checkColumns(groupBy, records(), "group");
  if (resampleBy === BY_SAMPLE) return;
  checkColumns([String(resampleBy)], records(), "resample");
  if (test === "sacrebleu-bootstrap") {
    throw new OptionError({
      problem: `sacreBLEU's test draws single samples, and cannot draw by ${resampleBy}`,
      remedy: "Choose another test, or resample by sample.",
    });
  }
}
