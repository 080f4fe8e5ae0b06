import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { acceptorOf } from "./allow.ts";
import { describeMetric, describeTranscription } from "./describe.ts";

test("a worker puts its own model and hardware in the place of the run's, and keeps how it scores", async () => {
  const accept = await acceptorOf({ models: { asr: "/own/whisper", comet: "/own/comet" }, threads: 3 });
  const run = { models: { asr: "tiny", "asr:ja": "/theirs/ja", comet: "/theirs/comet" }, device: "cuda" } as const;
  const transcription = await accept(describeTranscription({ ...run, wordTimes: true, precision: "int8" }));
  expect(transcription.options).toEqual({
    model: "/own/whisper",
    threads: 3,
    routes: {},
    wordTimes: true,
    precision: "int8",
  });
  const asked = await describeMetric("asr-comet", { ...run, normalizeAsr: true });
  const comet = await accept({ ...asked, options: { ...asked.options, encoder: "/theirs/encoder" } });
  expect(comet.options).toEqual({ id: "asr-comet", model: "/own/comet", threads: 3, normalizeAsr: true });
});

test.for(["asr-chrf", "wer"])("a worker keeps the run's rule for the texts of %s", async (id) => {
  const accepted = await (await acceptorOf({}))(await describeMetric(id, { textNorm: "spoken" }));
  expect(accepted.options).toEqual({ id, textNorm: "spoken" });
});

test("default models are allowed until the worker names some", async () => {
  const utmos = await describeMetric("utmos");
  await expect((await acceptorOf({}))(utmos)).resolves.toEqual(utmos);
  await expect((await acceptorOf({ models: { asr: "tiny" } }))(utmos)).rejects.toThrow('allow: ["utmos"]');
  await expect((await acceptorOf({ models: { asr: "tiny" }, allow: ["utmos"] }))(utmos)).resolves.toEqual(utmos);
  await expect((await acceptorOf({}))(describeTranscription({ models: { asr: "tiny" } }))).rejects.toThrow(
    'models: { asr: "MODEL" }',
  );
});

test("naming a variant's model allows the rest of its role", async () => {
  const metricx = await describeMetric("metricx");
  await expect((await acceptorOf({ models: { "metricx-qe": "/own/qe" } }))(metricx)).resolves.toEqual(metricx);
});

test("a plugin is run only from the worker's own copy, with its own options", async () => {
  const plugin = `export default { id: "mine", label: "Mine", dimension: "speech", better: "lower", needs: [], reads: [],
    signature() {}, measure() {}, aggregate() {} };`;
  const module = join(folderWith({ "mine.mjs": plugin }), "mine.mjs");
  const asked = { module: "/theirs/mine.mjs", export: "default" };
  await expect((await acceptorOf({}))(asked)).rejects.toThrow('"plugins"');
  const accept = await acceptorOf({ plugins: [module] });
  await expect(accept(asked)).resolves.toEqual({ module, export: "default" });
  await expect(accept({ ...asked, options: { model: "other" } })).rejects.toThrow('"metricOptions"');
});
