import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { audioDuration, encodeWav } from "@openstbench/audio";
import type { Result, SampleRecord } from "@openstbench/core";
import { describe, expect, test } from "vitest";
import { resultOfCli, runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { later, lengthMsOf, type Said, testSetFor, toneRecogniser, wavOf } from "../../test/tones.ts";
import { loadInputs, score } from "../index.ts";

const TALK: Said = {
  1000: "the cat sleeps all day.",
  4000: "a dog barks loudly at night.",
  7000: "the bird sings softly in rain.",
  11000: "a fish swims under water.",
};
const SENTENCES = Object.values(TALK);
const TEST_SET = "--segments segments.yaml --reference references.txt --target-lang en";

async function workspace(
  files: Record<string, string | Uint8Array>,
  recordings: Record<string, Said> = { talk: TALK },
) {
  const cwd = folderWith({ ...testSetFor(recordings), ...files });
  const { model, heardMs } = await toneRecogniser();
  const argsOf = (line: string) => `${line} --model asr=${model}`.split(" ");
  return {
    cwd,
    model,
    heardMs,
    run: (line: string) => runCli(argsOf(line), { cwd }),
    async scored(flags: string, command = "score") {
      const result = await resultOfCli(argsOf(`${command} ${TEST_SET} ${flags} --out run`), { cwd });
      const lines = readFileSync(join(cwd, "run/samples.jsonl"), "utf8").trim().split("\n");
      return {
        result,
        scores: result.systems[0]!.scores,
        samples: lines.map((line): SampleRecord => JSON.parse(line)),
      };
    },
  };
}

const spansOf = (samples: readonly SampleRecord[], id = "ear-voice-span") => samples.map(({ scores }) => scores[id]);
const codesOf = ({ warnings }: Result) => warnings.map(({ code }) => code);

test("each sentence of a track is a sample, with its words, its clip and its span", async () => {
  const said = { 3000: SENTENCES[0]!, 6500: SENTENCES[1]!, 10000: SENTENCES[2]!, 15000: SENTENCES[3]! };
  const { scored } = await workspace({ "call.wav": wavOf(said, 17_000), "talk.wav": wavOf(TALK) });
  const { result, scores, samples } = await scored("--track mine=call.wav --source-audio talk.wav");
  expect([result.systems[0]!.name, result.warnings]).toEqual(["mine", []]);
  expect(samples.map((sample) => sample.asr_text)).toEqual(SENTENCES);
  expect(spansOf(samples)).toEqual([2000, 2500, 3000, 4000]);
  expect(scores).toMatchObject({ "asr-chrf": { value: 100, scored: 4 }, "slc-0.2": { value: 1, scored: 4 } });
  expect(scores["asr-chrf"]!.signature).toMatch(/endpoint.*track.*cut:spoken/);
  for (const [i, sample] of samples.entries()) {
    const lengths = await Promise.all([sample.source_audio, sample.target_audio].map((clip) => audioDuration(clip!)));
    expect(lengths.map(({ durationMs }) => durationMs)).toEqual(
      [0, 2 * 150].map((marginMs) => lengthMsOf(SENTENCES[i]!) + marginMs),
    );
  }
});

test("the shares of time are those of the whole talk", async () => {
  const { scored } = await workspace({ "dub.wav": wavOf(later(TALK, 500)), "talk.wav": wavOf(TALK) });
  const { scores } = await scored("--track dub.wav --source-audio talk.wav");
  const spokenMs = 1700 + 2050 + 2050 + 1700;
  expect(scores["silence-ratio"]!.value).toBeCloseTo(1 - spokenMs / 11_700, 9);
  expect(scores["speech-overlap"]!.value).toBeCloseTo((spokenMs - 4 * 500) / (spokenMs + 4 * 500), 9);
});

test.for([0, 1, 2, 3])("sentence %i, dropped, is missing and leaves its neighbours in place", async (dropped) => {
  const said = Object.fromEntries(Object.entries(later(TALK, 2000)).filter((_, i) => i !== dropped));
  const { scores, samples } = await (await workspace({ "call.wav": wavOf(said, 15_000) })).scored("--track call.wav");
  expect(spansOf(samples)).toEqual(SENTENCES.map((_, i) => (i === dropped ? null : 2000)));
  expect(scores["asr-chrf"]).toMatchObject({ value: 100, scored: 3, skipped: { "no-output": 1 } });
  expect(scores["asr-chrf"]!.valueOverAll).toBeLessThan(90);
});

test("folders of tracks are paired with the recordings by name, and a lost one costs only its sentences", async () => {
  const other = { 0: "the dog swims.", 3000: "a cat sings." };
  const files = {
    "a/talk.wav": wavOf(later(TALK, 1000)),
    "a/other.wav": wavOf(later(other, 3000)),
    "b/talk.wav": "not audio",
    "b/other.wav": wavOf(later(other, 500)),
  };
  const { result, samples } = await (await workspace(files, { talk: TALK, other })).scored("--track a --track b");
  expect(spansOf(samples)).toEqual([1000, 1000, 1000, 1000, 3000, 3000, null, null, null, null, 500, 500]);
  expect(result.warnings).toContainEqual(expect.objectContaining({ code: "bad-track", system: "b" }));
});

test("a track of over ten minutes reaches an endpoint in pieces, and a second run asks it nothing", async () => {
  const talk = Object.fromEntries(Array.from({ length: 32 }, (_, i) => [i * 20_000, SENTENCES[i % 4]!]));
  const { scored, heardMs } = await workspace({ "call.wav": wavOf(later(talk, 2000)) }, { talk });
  expect(spansOf((await scored("--track call.wav")).samples)).toEqual(Array(32).fill(2000));
  const asked = [...heardMs];
  expect(Math.max(...asked)).toBeLessThan(30_000);
  await scored("--track call.wav --metrics asr-ter");
  expect(heardMs).toEqual(asked);
});

test("a program scores a track with loadInputs and score", async () => {
  const { cwd, model } = await workspace({ "call.wav": wavOf(later(TALK, 2000)) });
  const inputs = await loadInputs({
    tracks: [{ input: join(cwd, "call.wav") }],
    segments: join(cwd, "segments.yaml"),
    references: [join(cwd, "references.txt")],
    targetLang: "en",
  });
  const { result } = await score({ ...inputs, models: { asr: model }, clipFolder: join(cwd, "clips") });
  expect(result.systems[0]!.scores["ear-voice-span"]).toMatchObject({ value: 2000, scored: 4 });
});

describe("a track that is not as it should be", () => {
  test.for([
    { what: "silent", track: wavOf({}, 15_000), code: "bad-track", message: /call\.wav is silent/ },
    {
      what: "short",
      track: wavOf({ 2000: SENTENCES[0]! }),
      code: "short-track",
      message: /call\.wav is too short: it ends at 3\.7 s, and the sentences run to 12\.7 s/,
    },
    {
      what: "over-long",
      track: wavOf(TALK, 60_000),
      code: "long-track",
      message: /call\.wav is much longer than its source: it lasts 60\.0 s/,
    },
    {
      what: "past the limit",
      track: encodeWav({ samples: new Float32Array(4000 * 3 * 3601), sampleRate: 4000 }),
      code: "bad-track",
      message: /call\.wav.*(3 hours|10800|180 min)/,
    },
  ])("$what: a dry run says so, with nothing transcribed", async ({ track, code, message }) => {
    const { run, heardMs } = await workspace({ "call.wav": track });
    const { stdout, stderr } = await run(`score ${TEST_SET} --track call.wav --dry-run --format json`);
    expect(JSON.parse(stdout).warnings).toContainEqual(
      expect.objectContaining({ code, message: expect.stringMatching(message) }),
    );
    expect([heardMs, stderr]).toEqual([[], expect.not.stringContaining("error")]);
  });

  test("silent: there is no score, rather than a good one", async () => {
    const { run } = await workspace({ "call.wav": wavOf({}, 15_000) });
    const { stdout, stderr } = await run(`score ${TEST_SET} --track call.wav --format json`);
    expect(stderr).toMatch(/call\.wav is silent/);
    const { scores } = (JSON.parse(stdout) as Result).systems[0]!;
    expect(new Set(Object.values(scores).map(({ value }) => value))).toEqual(new Set([null]));
  });

  test("with words before the talk: they are left out, and move no span", async () => {
    const talk = later(TALK, 3000);
    const { scored } = await workspace({ "call.wav": wavOf({ 0: "a bird sings.", ...later(talk, 2000) }) }, { talk });
    const { result, samples } = await scored("--track call.wav");
    expect([spansOf(samples), codesOf(result)]).toEqual([[2000, 2000, 2000, 2000], ["before-first-sentence"]]);
  });

  test("of another talk: the cut is doubted", async () => {
    const other = Object.fromEntries(Object.keys(later(TALK, 2000)).map((startMs) => [startMs, "of of of of."]));
    const { result } = await (await workspace({ "call.wav": wavOf(other) })).scored("--track call.wav");
    expect(codesOf(result)).toEqual(["doubtful-cut"]);
  });

  test("with no segments: it is scored whole, and doubted likewise", async () => {
    const files = {
      "talk.wav": wavOf(TALK),
      "dub.wav": wavOf(TALK),
      "long.wav": wavOf(later(TALK, 20_000)),
      "silent.wav": wavOf({}, 13_000),
    };
    const tracks = "--track dub.wav --track long.wav --track silent.wav";
    const { stdout } = await (await workspace(files)).run(`score --source-audio talk.wav ${tracks} --format json`);
    const result: Result = JSON.parse(stdout);
    expect(result.systems.map(({ scores }) => scores["speech-overlap"]!.value)).toEqual([1, 0, 0]);
    expect(codesOf(result)).toEqual(expect.arrayContaining(["long-track", "silent-audio"]));
  });

  test("early: the span is doubted", async () => {
    const { result } = await (await workspace({ "call.wav": wavOf(later(TALK, -1000), 13_000) })).scored(
      "--track call.wav",
    );
    expect(codesOf(result)).toEqual(["ahead-of-source"]);
  });

  test.for([
    [`${TEST_SET} --target-audio talk.wav`, /Give it as --track/],
    ["--reference references.txt --track talk.wav", /Give --segments/],
    ["--reference references.txt --track talk.wav --source-audio talk.wav", /--segments/],
    [`${TEST_SET} --track nowhere.wav`, /nowhere\.wav/],
  ] as const)("%s is refused", async ([flags, message]) => {
    const { run } = await workspace({ "talk.wav": wavOf(TALK) });
    expect(await run(`score ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});

describe("a streaming system's speech for a whole talk", () => {
  /** Says what it heard a second ago. Unless `SENDS_ZEROS`, it sends nothing where that was silence. */
  const parrot = (sendsZeros: boolean) => `export default async function* (audio) {
    const heard = [];
    const said = ({ samples }) => (${sendsZeros} || samples.some(Boolean) ? [{ audio: { samples, sampleRate: 16000 } }] : []);
    for await (const chunk of audio) if (heard.push(chunk) >= 20) yield* said(heard.shift());
  }`;
  const RECORD = "--task s2s --source talk.wav --agent-script agent.mjs --segment-size 50 --clock virtual";

  test.for([true, false])("takes the path of a track, with zeros sent: %s", async (sendsZeros) => {
    const { scored } = await workspace({ "talk.wav": wavOf(TALK, 14_000), "agent.mjs": parrot(sendsZeros) });
    const recorded = await scored(`${RECORD} --quality`, "latency");
    expect(spansOf(recorded.samples)).toEqual([1000, 1000, 1000, 1000]);
    for (const spanMs of spansOf(recorded.samples, "ear-voice-span-ca")) expect(spanMs).toBeGreaterThanOrEqual(1000);
    expect(recorded.scores["asr-bleu"]!.value).toBeCloseTo(100, 9);

    const { scores, samples } = await scored("--log output");
    expect(scores["ear-voice-span-ca"]).toEqual(recorded.scores["ear-voice-span-ca"]);
    expect(scores).toMatchObject({ "slc-0.2": { value: 1 }, "speech-overlap": { scored: 4 } });
    expect(samples.every((sample) => existsSync(sample.target_audio!))).toBe(true);
  });
});
