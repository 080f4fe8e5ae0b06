// --speaker-audio, on a stand-in for WavLM. A clip has a cosine of 1 with itself, and with no other.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { encodeWav } from "@openstbench/audio";
import { expect, test } from "vitest";
import { resultOfCli } from "../../../tooling/testing/cli.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { standIn } from "../../../tooling/testing/stand-ins.ts";
import { librispeechTalk } from "../../../tooling/testing/talks.ts";

const talk = await librispeechTalk(25);
const [ana, bo, other] = [0, 9, 20].map((i) =>
  encodeWav({ samples: talk[i]!.clip.subarray(0, 24_000), sampleRate: 16_000 }),
);

const FILES = {
  "source/1.wav": other!,
  "source/2.wav": other!,
  "output/1.wav": ana!,
  "output/2.wav": bo!,
  "voices/1.wav": ana!,
  "voices/2.wav": bo!,
  "ana.wav": ana!,
  "bo.wav": bo!,
  "voices.txt": "ana.wav\nbo.wav\n",
  "set.csv":
    "id,source_audio,speaker_audio,target_audio\n1,source/1.wav,ana.wav,output/1.wav\n2,source/2.wav,lost.wav,output/2.wav\n",
};
const CLIPS = "--source-audio source --target-audio output";

test.for([
  [CLIPS, [false, false]],
  [`${CLIPS} --speaker-audio voices`, [true, true]],
  [`${CLIPS} --speaker-audio voices.txt`, [true, true]],
  [`${CLIPS} --speaker-audio ana.wav`, [true, false]],
  ["--target-audio output --speaker-audio bo.wav", [false, true]],
  ["set.csv", [true, null]],
] as const)("with %s, the voices match: %j", async ([flags, expected]) => {
  const cwd = folderWith(FILES);
  const model = ["--model", `wavlm=${standIn("wavlm-xvector").folder}`];
  const { systems } = await resultOfCli([...`score ${flags} --metrics speaker-wavlm --out run`.split(" "), ...model], {
    cwd,
  });
  const lines = readFileSync(join(cwd, "run/samples.jsonl"), "utf8").trim().split("\n");
  const cosines = lines.map((line): number | null => JSON.parse(line).scores["speaker-wavlm"]);
  expect(cosines.map((cosine) => cosine && cosine > 1 - 1e-6)).toEqual(expected);
  expect(systems[0]!.scores["speaker-wavlm"]!.signature!.includes("speaker_audio")).toBe(flags !== CLIPS);
});
