// Reads a suite's sets, and the outputs that were stored for them.
import { InputError, type Sample, type System, type Warning } from "@openstbench/core";
import { ALL_FIELDS, isOutputField } from "@openstbench/core/internal";
import { loadInputs, type ScoreInputs } from "@openstbench/dataset/internal";
import type { SuiteSet, SuiteSystem } from "./file/read-suite.ts";
import { pathFrom } from "./file/read-suite.ts";

export type TestSet = SuiteSet & {
  /** Without any system's output. */
  readonly samples: readonly Sample[];
  readonly resampleBy: string | undefined;
  readonly warnings: readonly Warning[];
  readonly inputs: ScoreInputs;
};

const OUTPUT_FIELDS: readonly string[] = ALL_FIELDS.map(({ name }) => name).filter(isOutputField);

const withoutOutputs = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => !OUTPUT_FIELDS.includes(name))) as Fields;

/** `limit` narrows the set's own. */
export async function loadTestSet(set: SuiteSet, folder: string, limit: number | undefined): Promise<TestSet> {
  const { path, layout, split, columns, labels, encoding, ...keys } = set.keys;
  const inputs: ScoreInputs = {
    manifest: pathFrom(folder, path),
    ...{ layout, split, columns, labels, encoding },
    limit: limit === undefined ? keys.limit : Math.min(limit, keys.limit ?? limit),
    inlineEvents: keys.inline_events,
    glossary: keys.glossary && pathFrom(folder, keys.glossary),
    sourceLang: keys.source_lang,
    targetLang: keys.target_lang,
  };
  const { systems, warnings } = await loadInputs(inputs);
  const samples = systems[0]!.samples.map((sample) => ({
    ...withoutOutputs(sample),
    absent: sample.absent && withoutOutputs(sample.absent),
  }));
  return { ...set, samples, resampleBy: systems[0]!.resampleBy, warnings, inputs };
}

/** A system's stored outputs, paired with the set as `score` pairs them. */
export async function loadStored({ name, keys }: SuiteSystem<"outputs">, set: TestSet, folder: string) {
  const { system: known, ...paths } = keys.outputs[set.name]!;
  if (known === undefined && Object.keys(paths).length === 0) {
    throw new InputError({
      problem: `no output is named for "${set.name}"`,
      remedy: "Give hypothesis, target_audio or log.",
    });
  }
  const named = (path: string | undefined) =>
    path === undefined ? undefined : [{ name: known ?? name, input: pathFrom(folder, path) }];
  const { systems, warnings } = await loadInputs({
    ...set.inputs,
    hypotheses: named(paths.hypothesis),
    targetAudio: named(paths.target_audio),
    asrTexts: named(paths.asr_text),
    logs: named(paths.log),
  });
  const found = systems.find((system) => system.name === (known ?? name));
  if (found === undefined) {
    const remedy = `Choose from ${systems.map((system) => system.name).join(", ")}.`;
    throw new InputError({ file: set.inputs.manifest, problem: `this has no system "${known}"`, remedy });
  }
  const isNew = ({ message }: Warning) => !set.warnings.some((said) => said.message === message);
  const system: System = { ...found, name };
  return {
    system,
    warnings: warnings.filter(isNew).map((warning) => ({ ...warning, system: name })),
  };
}
