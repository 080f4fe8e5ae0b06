import type { Result, Score } from "@openstbench/core";
import { InvalidArgumentError } from "commander";

/** Wide enough for the rounding in a sum over a million samples, and far below any digit that is reported. */
const ROUNDING = 1e-10;

/** Whether `gap` is only rounding in a number the size of `score`, as in a perfect BLEU of 100.00000000000004. */
export const isRounding = (gap: number, score: number) => Math.abs(gap) <= ROUNDING * Math.max(1, Math.abs(score));

const excess = (value: number, bound: number) => (isRounding(value - bound, value) ? 0 : value - bound);

const HOLDS = {
  ">=": (value: number, bound: number) => excess(value, bound) >= 0,
  "<=": (value: number, bound: number) => excess(value, bound) <= 0,
  ">": (value: number, bound: number) => excess(value, bound) > 0,
  "<": (value: number, bound: number) => excess(value, bound) < 0,
};

/** `[SYSTEM:]METRIC>=NUMBER`. With no system it must hold for each. */
export type Requirement = {
  readonly system?: string;
  readonly metric: string;
  readonly operator: keyof typeof HOLDS;
  readonly bound: number;
};

export function parseRequirement(text: string): Requirement {
  const [, system, metric, operator, bound] =
    /^(?:(.+):)?\s*([^:<>=\s]+)\s*([<>]=?)\s*(-?\d*\.?\d+)\s*$/s.exec(text) ?? [];
  if (metric === undefined) {
    throw new InvalidArgumentError('Write it as in "bleu>=30", in quotes, or the shell takes > for a redirection.');
  }
  return { system, metric, operator: operator as Requirement["operator"], bound: Number(bound) };
}

/** A check that did not pass. `undecided` says that its metric could not run. */
export type Miss = { readonly message: string; readonly undecided?: boolean };

/** Skips that are the test set's doing, or part of a metric's definition. */
const EXCUSED =
  /^(no-)?source|^(no|empty)-(reference|source)$|^no-(emotion|events|simultaneous-output)$|^unknown-event$/;

/** Where no output has no score, as in latency, a mean may leave out this share of the samples and still pass. */
const MOST_UNSCORED = 0.05;

function unscoredBySystem({ skipped }: Score): number {
  return Object.entries(skipped).reduce((sum, [code, count]) => (EXCUSED.test(code) ? sum : sum + count), 0);
}

function missOf(name: string, score: Score, { metric, operator, bound }: Requirement): Miss[] {
  const start = `${name} misses ${metric}${operator}${bound}`;
  if (score.value === null) return [{ message: `${start}: it has no value`, undecided: score.failed }];
  if (!HOLDS[operator](score.value, bound)) return [{ message: `${start}: it has ${score.value}` }];
  // Otherwise a system could pass by giving no output for its hardest samples.
  const { valueOverAll, scored } = score;
  if (typeof valueOverAll === "number") {
    const message = `${start}: it has ${valueOverAll} once the samples with no output are counted`;
    return HOLDS[operator](valueOverAll, bound) ? [] : [{ message }];
  }
  const total = scored + unscoredBySystem(score);
  const message = `${start}: its ${score.value} covers only ${scored} of ${total} samples`;
  return total - scored > MOST_UNSCORED * total ? [{ message }] : [];
}

export const missedRequirements = ({ systems }: Result, requirements: readonly Requirement[]): Miss[] =>
  requirements.flatMap((requirement) =>
    systems
      .filter(({ name }) => name === (requirement.system ?? name))
      .flatMap(({ name, scores }) => missOf(name, scores[requirement.metric]!, requirement)),
  );
