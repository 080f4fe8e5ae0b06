import type { Result, Score } from "@openstbench/core";
import { judgedValue } from "@openstbench/core/internal";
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

function missOf(name: string, score: Score, { metric, operator, bound }: Requirement): Miss[] {
  const start = `${name} misses ${metric}${operator}${bound}`;
  const value = judgedValue(score);
  if (value === null) return [{ message: `${start}: it has no value`, undecided: score.failed }];
  if (!HOLDS[operator](value, bound)) {
    const counting = value === score.value ? "" : " once the samples with no output are counted";
    return [{ message: `${start}: it has ${value}${counting}` }];
  }
  return score.incomplete === undefined ? [] : [{ message: `${start}: its ${value} ${score.incomplete}` }];
}

export const missedRequirements = ({ systems }: Result, requirements: readonly Requirement[]): Miss[] =>
  requirements.flatMap((requirement) =>
    systems
      .filter(({ name }) => name === (requirement.system ?? name))
      .flatMap(({ name, scores }) => missOf(name, scores[requirement.metric]!, requirement)),
  );
