import { decodeAudio } from "@openstbench/audio";
import { afterAll, describe, expect, test } from "vitest";
import { clipPath } from "../../../../tooling/paths.ts";
import { ENGLISH, joinClips } from "../../test/cases.ts";
import { loadWhisper, type Transcript, WHISPER_CARD } from "../index.ts";
import vectors from "../vectors/whisper-tiny.json" with { type: "json" };
import { checkInaugural, checkKnownClip, HEARD_BY_REFERENCE } from "./known-answers.ts";

const whisper = await loadWhisper({ model: "tiny" });
afterAll(() => whisper.close());

const audioOf = (clip: string | string[]) => joinClips([clip].flat().map((name) => clipPath(name)));
const answerOf = ({ text, segments }: Transcript) => ({ text, tokens: segments.flatMap(({ tokens }) => tokens) });

describe(`Whisper tiny agrees with ${vectors.source}`, () => {
  test.for([...new Set(vectors.cases.map(({ language }) => language))])("with the language %s", async (language) => {
    const cases = vectors.cases.filter((one) => one.language === language);
    const clips = await Promise.all(cases.map(({ clip }) => audioOf(clip)));
    const transcripts = (await whisper.transcribeAll(clips, { language: language ?? undefined })) as Transcript[];
    expect(transcripts.map(answerOf)).toEqual(cases.map(({ text, tokens }) => ({ text, tokens })));
  });
});

test("a second of silence before the speech moves each word by a second", async () => {
  const { samples, sampleRate } = await decodeAudio(ENGLISH);
  const later = new Float32Array(sampleRate + samples.length);
  later.set(samples, sampleRate);
  const clips = [samples, later].map((each) => ({ samples: each, sampleRate }));
  const transcripts = (await whisper.transcribeAll(clips, { language: "en", wordTimestamps: true })) as Transcript[];
  const [first, second] = transcripts.map(({ segments }) =>
    segments.flatMap(({ words = [] }) => words).find(({ word }) => word === " cotton"),
  );
  expect(Math.abs(second!.endMs - first!.endMs - 1000)).toBeLessThanOrEqual(100);
});

test("int8 hears a clear clip as float32 does", async () => {
  const quantised = await loadWhisper({ model: "tiny", precision: "int8" });
  const { clip, text } = vectors.cases[0]!;
  expect((await quantised.transcribe(await audioOf(clip), { language: "en" })).text).toBe(text);
  await quantised.close();
});

test.for(["float32", "int8"] as const)("verifying it at %s passes, with no further download", async (precision) => {
  const checks = await WHISPER_CARD.verify({ model: "tiny", precision });
  expect(checks.map(({ passed }) => passed)).toEqual(Array(precision === "int8" ? 2 : 4).fill(true));
});

test("it does not pass for Whisper medium", async () => {
  const checks = await checkKnownClip(whisper, HEARD_BY_REFERENCE["openai/whisper-medium"]!);
  expect(checks.map(({ passed }) => passed)).toEqual([true, true, false, false]);
});

test("the card finds the downloaded model, and its checks fail on other speech", async () => {
  expect(await WHISPER_CARD.isLocal({ model: "tiny" })).toBe(true);
  expect((await checkInaugural(whisper, ENGLISH)).map(({ passed }) => passed)).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});
