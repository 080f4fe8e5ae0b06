import { expect, test } from "vitest";
import * as api from "./index.ts";

const systems = [{ name: "a", samples: [{ id: "0", hypothesis: "今天下雨了", references: ["今天下雨了"] }] }];
const typo = { modle: "x" } as object;
const evaluation = { systems, metrics: [api.bleuMetric] };

const makers = Object.entries(api).filter(([name]) => /^(?!assert|find|describe|latency)[a-z]\w*Metric$/.test(name));
const loaders = Object.entries(api).filter(([name]) => /^load(?!Inputs|Systems|Audio|Text|Ja|Ko)/.test(name));

const CALLS: Record<string, unknown> = {
  ...Object.fromEntries([...makers, ...loaders]),
  transcription: api.transcription,
  describeTranscription: api.describeTranscription,
  describeMetric: (options: object) => api.describeMetric("bleu", options),
  throughAsr: (options: object) => api.throughAsr(api.bleuMetric(), options),
  WhisperASRBackend: (options: object) => new api.WhisperASRBackend(options),
  BEATsStrongEventDetector: (options: object) => new api.BEATsStrongEventDetector(options),
  "a card's pull": api.COMET_CARD.pull,
  evaluate: (options: object) => api.evaluate({ ...evaluation, ...options }),
  checkEvaluation: (options: object) => api.checkEvaluation({ ...evaluation, ...options }),
  bootstrapScores: (options: object) => [
    ...api.bootstrapScores(api.meanOf(Number), [1], { draws: 1, seed: 1, ...options }),
  ],
  shuffledDifferences: (options: object) => [
    ...api.shuffledDifferences(api.meanOf(Number), [1], [2], { draws: 1, seed: 1, ...options }),
  ],
  compareRuns: (options: object) => api.compareRuns([], { findMetric: api.findBuiltInMetric, ...options }),
  mergeShards: (options: object) => api.mergeShards([], { findMetric: api.findBuiltInMetric, ...options }),
};

test.for(Object.keys(CALLS))("%s refuses an unknown option by name", async (name) => {
  const call = async () => (CALLS[name] as (options: object) => unknown)(typo);
  await expect(call()).rejects.toMatchObject({ name: "OptionError", message: expect.stringContaining('"modle"') });
});

test("every metric's maker takes the target language, as evaluate() passes it", () => {
  expect([makers.length, loaders.length]).toEqual([29, 12]);
  for (const [name, make] of makers) {
    expect(() => (make as (options: object) => unknown)({ targetLang: "de" }), name).not.toThrow();
  }
});

test("a mistyped role that is given to describeTranscription is refused before any work", async () => {
  const preparations = [api.describeTranscription({ models: { ars: "tiny", comet: "x" } })];
  await expect(api.score({ systems, preparations })).rejects.toThrow('there is no model role "ars"');
});

test("evaluate's targetLang is the language of the samples that have none", async () => {
  const samples = [
    systems[0]!.samples[0]!,
    { id: "1", hypothesis: "a b c d", references: ["a b c d"], targetLang: "de" },
  ];
  const run = await api.evaluate({ ...evaluation, systems: [{ name: "a", samples }], targetLang: "zh" });
  expect(run.samples.map(({ target_lang }) => target_lang)).toEqual(["zh", "de"]);
  // Cut at spaces, the Chinese would be one word, which has no 4-gram and scores 0.
  expect(run.result.systems[0]!.groups[0]!.scores.bleu).toMatchObject({
    value: expect.closeTo(100, 9),
    signature: expect.stringContaining("tok:zh"),
  });
});

test("evaluate takes all that loadInputs gives", async () => {
  const loaded = { systems, warnings: [], latency: { unit: "word" } };
  await expect(api.checkEvaluation({ ...loaded, metrics: [api.bleuMetric] })).resolves.toBeUndefined();
});
