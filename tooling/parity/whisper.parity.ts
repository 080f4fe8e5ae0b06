// With OPENSTBENCH_RECORD=1 this also writes the answers that the unit tests of packages/asr use.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadWhisper, type Transcript, WHISPER_CARD } from "@openstbench/asr";
import { seededRandom } from "@openstbench/core/internal";
import type { Precision } from "@openstbench/runtime";
import { wer } from "@openstbench/wer";
import { describe, expect, onTestFinished, test } from "vitest";
import { compressionRatio } from "../../packages/asr/src/whisper/decoding.ts";
import { HEARD_BY_REFERENCE } from "../../packages/asr/src/whisper/known-answers.ts";
import { publishedModel, WHISPER_SIZES } from "../../packages/asr/src/whisper/published.ts";
import { loadTokenizer } from "../../packages/asr/src/whisper/tokenizer.ts";
import {
  type Answer,
  type Case,
  CHINESE,
  expectAnswer,
  joinClips,
  STAND_IN_CASES,
} from "../../packages/asr/test/cases.ts";
import { type Followed, follow, scriptOf } from "../../packages/asr/test/scripts.ts";
import { type StandIn, writeWhisper } from "../../packages/asr/test/stand-in.ts";
import { clipPath, referenceDataPath, repositoryPath } from "../paths.ts";
import { folderWith } from "../testing/folders.ts";
import { expectRecorded, readRecording } from "./recording.ts";
import { LARGE_MODEL_CASES } from "./whisper-large-cases.ts";
import {
  askWhisper,
  librispeechClips,
  originalCheckpoint,
  referenceTranscripts,
  TINY_RECORDINGS,
  type TinyRecording,
} from "./whisper-reference.ts";

function expectVectors(name: string, answers: readonly unknown[]): void {
  const source = "openai-whisper 20250625 on the CPU, by tooling/parity/whisper.parity.ts";
  const near = { relative: 1e-3 };
  const tolerances = { avgLogProbability: near, noSpeechProbability: near, probability: near };
  expectRecorded(`packages/asr/src/vectors/${name}.json`, { source, answers }, tolerances);
}

async function open(...options: Parameters<typeof loadWhisper>) {
  const whisper = await loadWhisper(...options);
  onTestFinished(() => whisper.close());
  return whisper;
}

const reference = (file: string, cases: readonly Omit<Case, "name">[], size?: string) =>
  askWhisper<{ transcripts: Answer[] }>("transcribe", { file, cases, size }).transcripts;

async function expectCases(model: string, cases: readonly Case[], answers: readonly Answer[]): Promise<void> {
  const whisper = await open({ model });
  for (const [index, { name: _name, clips, ...options }] of cases.entries()) {
    expectAnswer(await whisper.transcribe(await joinClips(clips), options), answers[index]!);
  }
}

describe("rules", () => {
  test.for([51864, 51865, 51866])("every token of the vocabulary of %i", async (size) => {
    const { ids, decode } = await loadTokenizer(size);
    const expected = askWhisper<{ neverSampled: number[]; texts: string[] }>("vocabulary", { size });
    expect(ids.neverSampled.toSorted((a, b) => a - b)).toEqual(expected.neverSampled);
    expect(Array.from({ length: ids.firstTimestamp }, (_, token) => decode([token]))).toEqual(expected.texts);
  });

  test("the alignment heads of every size", () => {
    const headsPerLayer: Record<string, number> = { tiny: 6, base: 8, small: 12, medium: 16, large: 20, turbo: 20 };
    const ours = Object.entries(WHISPER_SIZES).map(([size, id]) => [
      size,
      publishedModel(id)!.alignmentHeads.map(([layer, head]) => layer * headsPerLayer[size.split(/[.-]/)[0]!]! + head),
    ]);
    expect(Object.fromEntries(ours)).toEqual(askWhisper("alignmentHeads"));
  });

  test("compression ratios", () => {
    const random = seededRandom(1);
    const words = librispeechClips().flatMap(({ said }) => said.split(" "));
    const sentence = (length: number, choices: number) =>
      Array.from({ length }, () => words[Math.floor(random() * choices)]).join(" ");
    const texts = Array.from({ length: 1000 }, (_, index) => sentence(index % 150, 1 + (index % 97)));
    expect(texts.map(compressionRatio)).toEqual(askWhisper("compression", { texts }));
  });

  test("windows, fallback and word times under 200 scripted models", async () => {
    const scripts = Array.from({ length: 200 }, (_, seed) => scriptOf(seed));
    const answers = askWhisper<Followed[]>("follow", { scripts });
    expectVectors("scripts", answers.slice(0, 24));
    const tokenizer = await loadTokenizer(51865);
    for (const [seed, script] of scripts.entries()) {
      const followed = await follow(script, tokenizer);
      expect(followed.calls, `script ${seed}`).toEqual(answers[seed]!.calls);
      expectAnswer(followed, answers[seed]!);
    }
  });
});

test.for(Object.keys(STAND_IN_CASES) as StandIn[])("the %s stand-in", async (kind) => {
  const file = writeWhisper(folderWith(), kind);
  const answers = reference(file, STAND_IN_CASES[kind]);
  expectVectors(`stand-in-${kind}`, answers);
  await expectCases(file, STAND_IN_CASES[kind], answers);
});

describe("Whisper tiny", () => {
  test.for(TINY_RECORDINGS)("gives the tokens of $file, lossy formats included", async ({ file, pathOf }) => {
    const whisper = await open({ model: "tiny" });
    for (const { clip, language, text, tokens } of readRecording<TinyRecording>(file).cases) {
      const audio = await joinClips([clip].flat().map(pathOf));
      const got = await whisper.transcribe(audio, { language: language ?? undefined });
      expect({ text: got.text, tokens: got.segments.flatMap((segment) => segment.tokens) }).toEqual({ text, tokens });
    }
  });

  const paths = librispeechClips().map(({ path }) => path);
  const greedy = { temperatures: [0], wordTimestamps: true };
  const cases: Case[] = [
    { name: "Chinese words", clips: [CHINESE], ...greedy },
    { name: "translation", clips: [CHINESE], language: "zh", task: "translate", temperatures: [0] },
    { name: "two minutes", clips: paths, temperatures: [0] },
    { name: "two minutes of words", clips: paths, language: "en", ...greedy },
    ...paths.slice(0, 8).map((path) => ({ name: path, clips: [path], language: "en", ...greedy })),
  ];

  test("has the reference's segments and word times", async () => {
    await expectCases("tiny", cases, reference(originalCheckpoint("tiny"), cases, "tiny"));
  });

  test("does so from OpenAI's float16 file too", async () => {
    const file = originalCheckpoint("tiny");
    const words = [{ name: "words", clips: [clipPath("multilingual-clips/en-1995-1837-0001.wav")], ...greedy }];
    await expectCases(file, words, reference(file, words));
  });
});

test.for(["medium", "large-v3-turbo"])("Whisper %s has the reference's segments and word times", (size) =>
  expectCases(size, LARGE_MODEL_CASES, referenceTranscripts(size, LARGE_MODEL_CASES)),
);

test.for(Object.keys(HEARD_BY_REFERENCE))(
  "models verify holds %s to the reference's answer, and passes",
  async (id) => {
    const clips = [repositoryPath("packages/asr/assets/known-clip.flac")];
    const question = [{ clips, wordTimestamps: true, temperatures: [0] }];
    const { text, segments } = referenceTranscripts<Answer>(id.replace("openai/whisper-", ""), question)[0]!;
    expect(HEARD_BY_REFERENCE[id]).toEqual({
      text,
      logProbability: expect.closeTo(segments[0]!.avgLogProbability, 4),
      wordEndsMs: segments.flatMap(({ words = [] }) => words.map(({ endMs }) => endMs)),
    });
    const checks = await WHISPER_CARD.verify({ model: id });
    expect(checks.map(({ passed }) => passed)).toEqual([true, true, true, true]);
  },
);

type Spoken = { readonly path: string; readonly said: string };

async function hearWithSmall(clips: readonly Spoken[], precision: Precision): Promise<Transcript[]> {
  const whisper = await open({ model: "small", precision });
  return (await whisper.transcribeAll(
    clips.map(({ path }) => path),
    { language: "en" },
  )) as Transcript[];
}

/** How many points int8 adds to the WER. */
async function int8Drift(clips: readonly Spoken[], float32: readonly Transcript[]): Promise<number> {
  const [exact, quantised] = [float32, await hearWithSmall(clips, "int8")].map((heard) =>
    wer(heard.map(({ text }, index) => ({ hypothesis: text, references: [clips[index]!.said] }))),
  );
  console.log(`Errors in ${exact!.referenceLength} words: ${exact!.edits} at float32, ${quantised!.edits} at int8`);
  return 100 * (quantised!.score! - exact!.score!);
}

/** LibriSpeech's sentences, joined into passages of about 20 seconds and read by espeak-ng. */
function synthesisedClips(count: number): Spoken[] {
  const folder = folderWith();
  const rows = readFileSync(referenceDataPath("data/librispeech-asr-outputs/ref.tsv"), "utf8").split("\n");
  const words = rows.flatMap((row) => row.split("\t").at(-1)!.toLowerCase().split(" "));
  return Array.from({ length: count }, (_, index) => {
    const [path, said] = [join(folder, `${index}.wav`), words.slice(70 * index, 70 * (index + 1)).join(" ")];
    execFileSync("espeak-ng", ["-v", "en-us", "-w", path, "--stdin"], { input: said });
    return { path, said };
  });
}

describe("Whisper small", () => {
  test("agrees with the reference on the LibriSpeech clips, where int8 adds at most half a point of WER", async () => {
    const clips = librispeechClips();
    const answers = reference(
      originalCheckpoint("small"),
      clips.map(({ path }) => ({ clips: [path], language: "en" })),
    );
    const heard = await hearWithSmall(clips, "float32");
    for (const [index, got] of heard.entries()) expectAnswer(got, answers[index]!);
    // One word of these clips is 0.37 points, so the test in both directions needs the larger set below.
    expect(await int8Drift(clips, heard)).toBeLessThanOrEqual(0.5);
  });

  test("stays within half a point of WER at int8 on synthesised speech", async () => {
    const clips = synthesisedClips(16);
    expect(Math.abs(await int8Drift(clips, await hearWithSmall(clips, "float32")))).toBeLessThanOrEqual(0.5);
  });
});
