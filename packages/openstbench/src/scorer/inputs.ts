// From a request's samples or systems to the systems that `score()` takes.
import { fileURLToPath } from "node:url";
import { type AudioLike, InputError, OptionError, type Sample, type System } from "@openstbench/core";
import { ALL_FIELDS, isRecord, withAudioInputs } from "@openstbench/core/internal";
import { findMistakes } from "@openstbench/dataset/internal";
import { pairSystems } from "@openstbench/engine/internal";
import { nearest } from "../nearest.ts";
import type { CallSettings, LooseSample, ScoreRequest } from "./request.ts";

const SAMPLE_KEYS = ["id", ...ALL_FIELDS.map(({ name }) => name), "reference", "tags", "absent"];

/** As in a manifest, an empty `reference` is none. Against it, any output would get the worst score. */
const isGiven = ([key, value]: [string, unknown]) =>
  value !== null && value !== undefined && !(key === "reference" && String(value).trim() === "");

/** A key that nothing reads, such as `target_lang`, would leave the sample to be scored without it. */
function sampleOf(given: LooseSample, index: number): Sample<AudioLike> {
  const refuse = (problem: string, remedy: string) =>
    new InputError({ problem: `samples[${index}] ${problem}`, remedy });
  if (!isRecord(given)) throw refuse("is not an object", "Give each as { source, hypothesis, references }.");
  const unknown = Object.keys(given).find((key) => !SAMPLE_KEYS.includes(key));
  if (unknown !== undefined)
    throw refuse(`has no field "${unknown}"`, `${nearest(unknown, SAMPLE_KEYS)}What is your own goes in tags.`);
  const { id = index, reference, ...fields }: LooseSample = Object.fromEntries(Object.entries(given).filter(isGiven));
  if (reference === undefined) return { ...fields, id: String(id) };
  if (fields.references !== undefined) throw refuse("has both reference and references", "Put them all in references.");
  return { ...fields, id: String(id), references: [reference].flat() };
}

export function sampleCountOf({ samples, systems }: ScoreRequest): number {
  if ((samples === undefined) !== (systems === undefined))
    return samples?.length ?? systems!.reduce((count, system) => count + system.samples.length, 0);
  const problem = `score() got ${samples ? "both samples and systems" : "nothing to score"}`;
  throw new OptionError({ problem, remedy: "Give the samples of one system, or else systems." });
}

/** A copy, since the call waits for its turn, and its caller may meanwhile fill the same lists for the next. */
export function systemsOf({ samples, systems }: ScoreRequest, languages: CallSettings): System<AudioLike>[] {
  const copyOf = (sample: Sample<AudioLike>) => ({
    ...sample,
    references: sample.references?.slice?.() ?? sample.references,
    tags: sample.tags && { ...sample.tags },
    sourceLang: sample.sourceLang || languages.sourceLang,
    targetLang: sample.targetLang || languages.targetLang,
  });
  const given = systems ?? [{ name: "system", samples: Array.from(samples, sampleOf) }];
  return given.map((system) => ({ ...system, samples: system.samples.map(copyOf) }));
}

/** Bare samples have not been through `loadInputs()`, so they are looked over here as it would. */
export async function lookedOver(given: readonly System<AudioLike>[]) {
  const systems = await withAudioInputs(given, fileURLToPath);
  // It refuses a malformed sample, which the look would trip over.
  pairSystems(systems);
  return { systems, warnings: findMistakes(systems[0]!, false) };
}
