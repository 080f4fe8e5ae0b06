import { InputError, type Sample, type SampleRecord, type System } from "@openstbench/core";
import { fieldsOfKind, STORED_FIELDS } from "@openstbench/core/internal";
import { pairingKey } from "./languages.ts";

type Writable<Type> = { -readonly [Key in keyof Type]: Type[Key] };

/** One system's sample while a run fills it in. */
export type Entry = {
  readonly system: string;
  /** Replaced as preparations add fields. */
  sample: Sample;
  readonly scores: Writable<SampleRecord["scores"]>;
  readonly stats: Writable<SampleRecord["stats"]>;
  findings?: Writable<NonNullable<SampleRecord["findings"]>>;
  skipped?: Writable<NonNullable<SampleRecord["skipped"]>>;
};

const TEXTS = fieldsOfKind("text").map(({ name }) => name);
const LISTS = fieldsOfKind("texts").map(({ name }) => name);

const isText = (value: unknown) => typeof value === "string";
const isTextList = (value: unknown) => Array.isArray(value) && value.every(isText);

/** JavaScript callers are not type-checked, and a malformed sample would be misread or could not be stored. */
function checkSample(sample: Sample, system: string): void {
  const wrong = isText(sample.id)
    ? (TEXTS.find((name) => sample[name] !== undefined && !isText(sample[name])) ??
      LISTS.find((name) => sample[name] !== undefined && !isTextList(sample[name])))
    : "id";
  if (wrong === undefined) return;
  const listed = (names: string[]) => new Intl.ListFormat("en-GB").format(names);
  throw new InputError({
    problem: `the sample ${JSON.stringify(sample.id)} of "${system}" is malformed in its ${wrong}`,
    remedy: `Give ${listed(["id", ...TEXTS])} as strings, and ${listed(LISTS)} as a list of them. Leave out what there is not.`,
  });
}

/** A row per input, holding each system's entry for it. The order is that of the fullest system, as in a `TestSet`. */
export function pairSystems(systems: readonly System[]): Entry[][] {
  const rows = new Map<string, Entry[]>();
  const names = new Set<string>();
  for (const { name, samples } of systems.toSorted((a, b) => b.samples.length - a.samples.length)) {
    if (names.has(name)) {
      throw new InputError({ problem: `two systems are named "${name}"`, remedy: "Give each its own name." });
    }
    names.add(name);
    for (const sample of samples) {
      checkSample(sample, name);
      const key = pairingKey(sample.id, sample.targetLang);
      const row = rows.get(key);
      const entry = { system: name, sample, scores: {}, stats: {} };
      if (row?.at(-1)?.system === name) {
        const problem = `the system "${name}" has two samples with the id "${sample.id}"`;
        throw new InputError({ problem, remedy: "Give each sample its own id." });
      }
      if (row) row.push(entry);
      else rows.set(key, [entry]);
    }
  }
  if (rows.size === 0)
    throw new InputError({ problem: "there is nothing to score", remedy: "Give at least one sample." });
  return [...rows.values()];
}

const BLANK_FIELDS = Object.fromEntries(STORED_FIELDS.map(({ column }) => [column, undefined]));

/** Copying an object that has every key is much faster than adding the keys one by one, and takes less memory. */
const BLANK_RECORD = {
  system: "",
  id: "",
  ...BLANK_FIELDS,
  tags: {},
  scores: {},
  stats: {},
  findings: {},
  skipped: {},
};

export function recordOf({ system, sample, scores, stats, findings, skipped }: Entry): SampleRecord {
  const record = { ...BLANK_RECORD, system, id: sample.id, tags: sample.tags, scores, stats, findings, skipped };
  for (const { name, column, kind } of STORED_FIELDS) {
    const value = sample[name];
    if (value !== undefined && (kind !== "clip" || isText(value))) (record as Record<string, unknown>)[column] = value;
  }
  return record;
}
