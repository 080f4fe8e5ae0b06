// Whether a `result.json` and a `samples.jsonl` are of one run.
import { InputError, type Run, type SampleRecord, type Score } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import type { PlannedMetric } from "../plan.ts";
import { meanOfValued, strataOf, valueOfStratum } from "../statistics/strata.ts";
import { byLanguage } from "../statistics/test-set.ts";
import { languagesIn, type MetricFinder, remakeMetrics } from "./reopen.ts";

/** A later release may add up in another order. */
const TOLERANCE = 1e-9;

const SAME_RUN = "Score again, or give result.json and samples.jsonl as one run wrote them.";

export function checkCounts({ result, samples }: Run, file: string): void {
  for (const { name, samples: expected } of result.systems) {
    const found = samples.filter(({ system }) => system === name).length;
    if (found === expected) continue;
    const problem = `it has ${found} samples of "${name}", but result.json counts ${expected}`;
    throw new InputError({ file, problem, remedy: SAME_RUN });
  }
}

export function checkDigest(found: string, expected: string, file: string): void {
  if (found === expected) return;
  throw new InputError({
    file,
    problem: "it is of another run than the result.json beside it, or it was changed",
    remedy: `${SAME_RUN} If you edited it on purpose, delete "samplesDigest" from result.json.`,
  });
}

function aggregated(metric: PlannedMetric, records: readonly SampleRecord[]): number | null {
  const rows = byLanguage(records);
  try {
    return meanOfValued(strataOf(metric, rows, (at) => records[at]!.stats[metric.id]).map(valueOfStratum));
  } catch {
    return null;
  }
}

/** A metric that has been revised since may give the same statistics another score. A model's signature needs its files. */
async function isRevised({ made }: PlannedMetric, { signature = "" }: Score): Promise<boolean> {
  for (const { made: metric } of made.values()) {
    if (!metric.costly && !signature.includes(await metric.signature().catch(() => ""))) return true;
  }
  return false;
}

async function mismatchOf(
  id: string,
  stored: Score,
  records: readonly SampleRecord[],
  metric: PlannedMetric | undefined,
) {
  const scored = records.filter(
    ({ scores, skipped = {} }) => Object.hasOwn(scores, id) && !Object.hasOwn(skipped, id),
  ).length;
  if (scored !== stored.scored) return `covers ${scored} samples here, and ${stored.scored} in result.json`;
  // A program may have stored the run without its statistics.
  const hasStats = records.some(({ stats }) => Object.hasOwn(stats, id));
  if (metric === undefined || stored.value === null || !hasStats) return undefined;
  const value = aggregated(metric, records);
  const isSame = value !== null && Math.abs(value - stored.value) <= TOLERANCE * Math.max(1, Math.abs(value));
  if (isSame || (await isRevised(metric, stored))) return undefined;
  return `is ${value ?? "without a value"} by these statistics, and ${stored.value} in result.json`;
}

/** For a run with no digest. Every score's count is checked, and its value too where `findMetric` knows the metric. */
export async function checkStatistics({ result, samples }: Run, findMetric: MetricFinder, file: string): Promise<void> {
  const languages = languagesIn([{ records: samples }]);
  const recordsOf = groupedBy(samples, ({ system }) => system);
  for (const [id, info] of Object.entries(result.metrics)) {
    // A metric that cannot be made again must not keep the rest of the run from opening.
    const [metric] = await remakeMetrics(new Map([[id, info]]), languages, findMetric).catch(() => []);
    for (const { name, scores } of result.systems) {
      const mismatch =
        Object.hasOwn(scores, id) && (await mismatchOf(id, scores[id]!, recordsOf.get(name) ?? [], metric));
      if (!mismatch) continue;
      const problem = `it is of another run than the result.json beside it: ${id} of "${name}" ${mismatch}`;
      throw new InputError({ file, problem, remedy: SAME_RUN });
    }
  }
}
