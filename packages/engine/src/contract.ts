// A user's metric may be plain JavaScript, so its shape is checked before any work.

import { type Metric, type MetricDefinition, OptionError, type Preparation } from "@openstbench/core";
import { COLUMNS, DIMENSIONS, isRecord, type OptionRule, oneOf } from "@openstbench/core/internal";

type Rules = Readonly<Record<string, OptionRule>>;

const FIELDS = Object.keys(COLUMNS);
const TEXT = [(value: unknown) => typeof value === "string" && value !== "", "a string"] as const;
const FUNCTION = [(value: unknown) => typeof value === "function", "a function"] as const;
const FIELD_LIST = [
  (value: unknown) => Array.isArray(value) && value.every((field) => FIELDS.includes(field)),
  `a list of any of ${FIELDS.join(", ")}`,
] as const;

const MEASUREMENT: Rules = { id: TEXT, needs: FIELD_LIST, reads: FIELD_LIST, signature: FUNCTION, measure: FUNCTION };

const METRIC: Rules = {
  ...MEASUREMENT,
  label: TEXT,
  dimension: oneOf(DIMENSIONS),
  better: oneOf(["higher", "lower"]),
  aggregate: FUNCTION,
};

function assertFollows(rules: Rules, made: unknown, what: string): void {
  const members: Record<string, unknown> = Object(made);
  const broken = Object.entries(rules).filter(([member, [holds]]) => !holds(members[member]));
  if (broken.length === 0) return;
  throw new OptionError({
    problem: `${what} has no valid ${broken.map(([member]) => member).join(", ")}`,
    remedy: `${broken.map(([member, [, wanted]]) => `"${member}" must be ${wanted}`).join("; ")}.`,
  });
}

/** Throws an `OptionError` that names what `made` lacks to be a metric. `what` is its name in the message. */
export function assertMetric(made: unknown, what: string): asserts made is Metric {
  assertFollows(METRIC, made, what);
}

export function assertDefinition(given: unknown, what: string): asserts given is MetricDefinition {
  const chosen = oneOf(["by-default", "with-its-model", "on-request"]);
  const model: OptionRule = [(it) => it === undefined || TEXT[0](Object(it).role), 'an object with a "role"'];
  const options: OptionRule = [(it) => it === undefined || isRecord(it), "an object from name to { meaning, check }"];
  assertFollows({ id: TEXT, meaning: TEXT, range: TEXT, chosen, model, options, make: FUNCTION }, given, what);
}

export function assertPreparation(made: unknown, what: string): asserts made is Preparation {
  assertFollows({ ...MEASUREMENT, provides: FIELD_LIST }, made, what);
}
