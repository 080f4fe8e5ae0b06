// The answers of the speech models' stand-ins, from their publishers' code.
import { join } from "node:path";
import type { Waveform } from "@openstbench/core";
import { test } from "vitest";
import { referenceDataPath } from "../../paths.ts";
import { folderWith } from "../../testing/folders.ts";
import { saveByTorch } from "../../testing/saved-by-torch.ts";
import { type RecordedClip, recordedClip, speechOf } from "../../testing/speech.ts";
import { standInLayout } from "../../testing/stand-ins.ts";
import { expectRecorded, readRecording } from "../recording.ts";
import { asking, floatWav } from "./ask.ts";

type Recording = {
  tolerance: Record<string, number>;
  classes?: string[];
  cases: RecordedClip[];
  pairs?: { cases: [number, number] }[];
  probes: { name: string; at: string }[];
};
type Heard = { cases: { embedding?: number[] }[]; probes: number[][] };

const KEPT_VALUES = 16;
const ask = asking("original", "speech_models.py");

async function hear(name: string, model: string, waves: readonly Waveform[], more: object = {}): Promise<Heard> {
  const checkpoint = join(await saveByTorch(name, folderWith()), standInLayout(name).file);
  return ask<Heard>(model, { checkpoint, files: waves.map(floatWav), ...more });
}

const cosine = (a: number[], b: number[]) =>
  a.reduce((sum, value, i) => sum + value * b[i]!, 0) / Math.hypot(...a) / Math.hypot(...b);

test.for([
  { name: "utmos", model: "utmos", code: "utmos-code", tool: "tarepan/SpeechMOS ed25eac through OpenSTBench 1.3.0" },
  { name: "wavlm-ecapa", model: "ecapa", code: "ecapa-code", tool: "microsoft/UniSpeech 40d3227 on s3prl 0.4.18" },
  { name: "wavlm-xvector", model: "x_vector", tool: "transformers 5.27.1" },
  { name: "emotion2vec", model: "emotion2vec", tool: "funasr 1.4.16, set as its template is but for the width," },
  { name: "beats", model: "beats", tool: "OpenSTBench 1.3.0 (class names: AudioSet ontology, Google, CC BY-SA 4.0)" },
])("$name", async ({ name, model, code, tool }) => {
  const file = `tooling/fixtures/stand-ins/${name}/answers.json`;
  const recorded = readRecording<Recording>(file);
  const waves = await Promise.all(recorded.cases.map(recordedClip));
  const heard = await hear(name, model, waves, {
    classes: recorded.classes,
    code: code && referenceDataPath("data", code),
  });
  const embeddingOf = (index: number) => heard.cases[index]!.embedding!;
  const answers = {
    ...recorded,
    ...heard,
    source: `${tool} by tooling/parity/recorded/speech_models.py, float32 on CPU`,
    cases: recorded.cases.map(({ clip, declaredRate }, index) => {
      const { embedding, ...rest } = heard.cases[index]!;
      const summary = embedding && { embedding: embedding.slice(0, KEPT_VALUES), norm: Math.hypot(...embedding) };
      return { clip, declaredRate, ...summary, ...rest };
    }),
    pairs: recorded.pairs?.map(({ cases }) => ({
      cases,
      cosine: cosine(embeddingOf(cases[0]), embeddingOf(cases[1])),
    })),
    probes: recorded.probes.map(({ name, at }, index) => ({ name, at, values: heard.probes[index] })),
  };
  expectRecorded(file, answers, recorded.tolerance);
});

test("wavlm-xvector on a long clip", async () => {
  const seconds = 45;
  const { cases } = await hear("wavlm-xvector", "x_vector", [await speechOf(seconds)]);
  const source =
    "transformers 5.27.1 WavLMForXVector on the wavlm-xvector stand-in, float32; the input is speechOf(seconds)";
  expectRecorded(
    "packages/speaker/src/vectors/x-vector-long.json",
    { source, seconds, ...cases[0] },
    { embedding: 1e-4 },
  );
});
