import type { Sample, SampleField, Skip } from "@openstbench/core";
import { ALL_FIELDS, type Field, isOutputField, skipCodeFor } from "@openstbench/core/internal";
import { MissingClip } from "./clip-paths.ts";

/** A sample to which inputs still add their fields. */
export type MutableSample = { -readonly [Key in keyof Sample]: Sample[Key] };

/** In the place of a value that could not be read, where that must not stop the run. */
export class UnreadCell {
  readonly skip: Skip;

  constructor(skip: Skip) {
    this.skip = skip;
  }
}

/** A copy with `over` laid on it. A spread would give each sample its own shape in V8, which slows large sets. */
export const merged = (base: MutableSample, over?: MutableSample): MutableSample => Object.assign({}, base, over);

/** The fields that any of the samples has, or gives a reason for lacking. */
export const fieldsIn = (samples: readonly Sample[]): SampleField[] =>
  ALL_FIELDS.map(({ name }) => name).filter((name) =>
    samples.some((it) => (it[name] ?? it.absent?.[name]) !== undefined),
  );

export function markAbsent(sample: MutableSample, field: SampleField, why: Skip): void {
  sample.absent = { ...sample.absent, [field]: why };
}

/** Sets a field to a converted cell. References add up, and a missing clip or an unread cell leaves its reason. */
export function fill(sample: MutableSample, { name, kind }: Field, value: unknown): void {
  if (value === undefined) return;
  if (value instanceof MissingClip) {
    markAbsent(sample, name, { skipped: skipCodeFor(name), reason: `${value.path}: ${value.problem}` });
  } else if (value instanceof UnreadCell) {
    markAbsent(sample, name, value.skip);
  } else if (kind === "texts" && sample[name] !== undefined) {
    sample[name] = [...sample[name], ...(value as string[])];
  } else {
    (sample as Record<string, unknown>)[name] = value;
  }
}

/** Gives `sample` what it lacks and `other` has, of the fields that are `wanted`. */
export function fillGaps(sample: MutableSample, other: Partial<Sample> = {}, wanted = ALL_FIELDS): MutableSample {
  for (const field of wanted) {
    if (sample[field.name] === undefined) fill(sample, field, other[field.name]);
    const skip = other.absent?.[field.name];
    if (skip) sample.absent = { [field.name]: skip, ...sample.absent };
  }
  if (other.tags) sample.tags = { ...other.tags, ...sample.tags };
  return sample;
}

export const TEST_SET_FIELDS = ALL_FIELDS.filter(({ name }) => !isOutputField(name));
