// Attention over five minutes is some 60 TFLOP for the three models together, so this takes minutes.
import { join } from "node:path";
import { encodeWav } from "@openstbench/audio";
import type { Result } from "@openstbench/core";
import { expect, test } from "vitest";
import { timeProcess } from "../bench/harness.ts";
import { CLI } from "../paths.ts";
import { folderWith } from "../testing/folders.ts";
import { speechOf } from "../testing/speech.ts";
import { standIn } from "../testing/stand-ins.ts";

test.for([
  { metric: "utmos", role: "utmos", name: "utmos" },
  { metric: "emotion-similarity", role: "emotion", name: "emotion2vec" },
  { metric: "speaker-wavlm", role: "wavlm", name: "wavlm-ecapa" },
])("$metric scores a five-minute clip in under 4 GB", async ({ metric, role, name }) => {
  const folder = folderWith({
    "source.wav": encodeWav(await speechOf(2)),
    "target.wav": encodeWav(await speechOf(300)),
  });
  const manifest = {
    source_audio: join(folder, "source.wav"),
    target_audio: join(folder, "target.wav"),
    target_lang: "en",
  };
  const file = join(folderWith({ "long.jsonl": JSON.stringify(manifest) }), "long.jsonl");
  const options = ["--metrics", metric, "--model", `${role}=${standIn(name).folder}`, "--format", "json"];
  const { answer, peakMegabytes, seconds } = timeProcess(process.execPath, [CLI, "score", file, ...options]);
  console.log(`${metric}: ${Math.round(peakMegabytes!)} MB, ${Math.round(seconds)} s`);
  expect((JSON.parse(answer) as Result).systems[0]!.scores[metric]).toMatchObject({
    value: expect.any(Number),
    scored: 1,
  });
  // The lower bound shows that the process with the model is the one that was measured.
  expect(peakMegabytes).toBeGreaterThan(400);
  expect(peakMegabytes).toBeLessThan(4000);
});
