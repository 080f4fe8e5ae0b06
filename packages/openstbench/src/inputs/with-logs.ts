import { OptionError, type System, type Warning } from "@openstbench/core";
import { loadSystems } from "@openstbench/dataset";
import { type Addition, assemble, has, merged, testSetPart } from "./assemble.ts";
import type { LoadedInputs, ScoreInputs } from "./log-inputs.ts";
import { cutLog, cutText, GIVEN_CUT, type LongForm, readLongForm } from "./long-form.ts";
import { pairLog, type TestSet, testSetOfLogs } from "./pair-log.ts";
import { type Log, readLogs, recordedUnit } from "./read-logs.ts";
import { addWordTimes } from "./word-times.ts";

/** No output of more than this is a single sentence. */
const LONGEST_UTTERANCE_MS = 120_000;

/** The test set and the systems that come from other inputs than logs. With none of those, the logs are the test set. */
async function loadRest(inputs: ScoreInputs, logs: readonly Log[], warnings: Warning[]) {
  const { manifest, source, references, hypotheses, asrTexts, sourceAudio, targetAudio, emotion, events } = inputs;
  const lists = [references, hypotheses, asrTexts, targetAudio];
  if (!lists.some((list) => list?.length) && ![manifest, source, sourceAudio, emotion, events].some(Boolean)) {
    const { sourceLang, targetLang } = inputs;
    const { samples, entries } = testSetOfLogs(logs);
    const inLanguages = samples.map((sample) => merged({ id: sample.id, sourceLang, targetLang }, testSetPart(sample)));
    return { testSet: { samples: inLanguages, entries }, systems: [] };
  }
  const loaded = await loadSystems(inputs);
  warnings.push(...loaded.warnings);
  const outputs = ["hypothesis", "asrText", "targetAudio"] as const;
  const systems = loaded.systems.filter(({ samples }) => outputs.some((field) => has(samples, field)));
  return { testSet: { samples: loaded.systems[0]!.samples.map(testSetPart) }, systems };
}

async function cutTexts(longForm: LongForm): Promise<Addition[]> {
  const { hypotheses = [], asrTexts = [], encoding } = longForm.inputs;
  const additions: Addition[] = [];
  for (const [kind, given] of [
    ["hypothesis", hypotheses],
    ["asrText", asrTexts],
  ] as const) {
    for (const { name, input } of given) {
      const file = typeof input === "string" ? input : `${kind}-${additions.length + 1}`;
      const { systems, warnings } = await loadSystems({ hypotheses: [{ input }], encoding });
      longForm.warnings.push(...warnings);
      const lines = systems[0]!.samples.map(({ id, hypothesis }) => ({ id, text: hypothesis }));
      while (lines.length > longForm.recordings.length && lines.at(-1)!.text?.trim() === "") lines.pop();
      const { parts, origin } = cutText(file, lines, longForm);
      additions.push({
        name,
        file,
        kind,
        samples: parts.map((text) => ({ [kind]: text })),
        origins: { [kind]: origin },
      });
    }
  }
  return additions;
}

function additionOf(log: Log, testSet: TestSet, longForm: LongForm | undefined, warnings: Warning[]): Addition {
  const { name, file, entries } = log;
  const isCut = entries.some(({ trace }) => trace?.sentence);
  if (longForm && !isCut) return { name, file, kind: "trace", ...cutLog(log, longForm) };
  if (!isCut && entries.every(({ trace }) => (trace?.sourceLength ?? 0) > LONGEST_UTTERANCE_MS)) {
    const message = `${file} holds whole recordings, where AL and its like mean little. Give --segments and --reference.`;
    warnings.push({ code: "whole-recordings", message });
  }
  const origins = log.format === "omnisteval" ? { hypothesis: GIVEN_CUT, trace: GIVEN_CUT } : undefined;
  return { name, file, kind: "trace", samples: pairLog(log, testSet, warnings), origins };
}

/** The checks that a text file gets, such as for a wrong language or shifted lines. */
async function mistakesIn({ name, samples }: System): Promise<Warning[]> {
  if (!samples.some(({ hypothesis }) => hypothesis)) return [];
  const languages = new Set(samples.map(({ targetLang }) => targetLang));
  const { warnings } = await loadSystems({
    ids: samples.map(({ id }) => id),
    references: has(samples, "references") ? [samples.map(({ references }) => references)] : [],
    hypotheses: [{ name, input: samples.map(({ hypothesis }) => hypothesis) }],
    targetLang: languages.size === 1 ? samples[0]!.targetLang : undefined,
  });
  return warnings;
}

export async function loadWithLogs(given: ScoreInputs): Promise<LoadedInputs> {
  const warnings: Warning[] = [];
  const logs = await readLogs(given, warnings);
  const inputs = { ...given, latencyUnit: given.latencyUnit ?? recordedUnit(logs) };
  const cuts = inputs.segments !== undefined || inputs.resegmenter !== undefined;
  if (cuts && inputs.segments === undefined && logs.length > 0) {
    throw new OptionError({ problem: "cutting a log needs the times of its sentences", remedy: "Give --segments." });
  }
  const rest = await loadRest(cuts ? { ...inputs, hypotheses: [], asrTexts: [] } : inputs, cuts ? [] : logs, warnings);
  const longForm = cuts ? await readLongForm(rest.testSet.samples, inputs, warnings) : undefined;
  const testSet = longForm ? { samples: longForm.recordings.flatMap(({ samples }) => samples) } : rest.testSet;
  const additions = [
    ...logs.map((log) => additionOf(log, testSet, longForm, warnings)),
    ...(longForm ? await cutTexts(longForm) : []),
  ];
  if (longForm && additions.length === 0) {
    throw new OptionError({ problem: "there is no output to cut", remedy: "Give --log, --hypothesis or --asr-text." });
  }
  const systems = await addWordTimes(assemble(testSet.samples, rest.systems, additions), inputs, warnings);
  for (const system of systems) {
    if (!rest.systems.some(({ name }) => name === system.name)) warnings.push(...(await mistakesIn(system)));
  }
  return {
    systems,
    warnings: [...new Map(warnings.map((warning) => [warning.message, warning])).values()],
    latency: { unit: inputs.latencyUnit, mweralign: inputs.mweralign },
  };
}
