import { InputError, type Sample, type SampleRecord, type System } from "@openstbench/core";
import { pairingKey } from "./languages.ts";

type Writable<Type> = { -readonly [Key in keyof Type]: Type[Key] };

/** One system's sample while a run fills it in. */
export type Entry = {
  readonly system: string;
  /** Replaced as preparations add fields. */
  sample: Sample;
  readonly scores: Writable<SampleRecord["scores"]>;
  readonly stats: Writable<SampleRecord["stats"]>;
  skipped?: Writable<NonNullable<SampleRecord["skipped"]>>;
};

const isText = (value: unknown) => typeof value === "string";

/** A caller in JavaScript has no types to hold it, and such a sample would be misread or could not be stored. */
function checkSample(sample: Sample, system: string): void {
  const { id, source = "", hypothesis = "", asrText = "", references = [] } = sample;
  const hasReferences = Array.isArray(references) && references.every(isText);
  if (hasReferences && isText(id) && isText(source) && isText(hypothesis) && isText(asrText)) return;
  throw new InputError({
    problem: `the sample ${JSON.stringify(id)} of "${system}" is malformed`,
    remedy:
      "Give id, source, hypothesis and asrText as strings, and references as a list of them. Leave out what there is not.",
  });
}

/** A row per input, in order of first appearance, holding each system's entry for it. */
export function pairSystems(systems: readonly System[]): Entry[][] {
  const rows = new Map<string, Entry[]>();
  const names = new Set<string>();
  for (const { name, samples } of systems) {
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

const pathOf = (audio: Sample["sourceAudio"]) => (typeof audio === "string" ? audio : undefined);

export function recordOf({ system, sample, scores, stats, skipped }: Entry): SampleRecord {
  return {
    system,
    id: sample.id,
    source: sample.source,
    reference: sample.references,
    hypothesis: sample.hypothesis,
    asr_text: sample.asrText,
    word_times: sample.wordTimes,
    source_audio: pathOf(sample.sourceAudio),
    target_audio: pathOf(sample.targetAudio),
    emotion: sample.emotion,
    events: sample.events,
    trace: sample.trace,
    source_lang: sample.sourceLang,
    target_lang: sample.targetLang,
    tags: sample.tags,
    scores,
    stats,
    skipped,
  };
}
