// With OPENSTBENCH_RECORD=1 this also rewrites the answers that `pnpm test` holds DNSMOS to.

import { join } from "node:path";
import { type DnsmosStats, loadDnsmos } from "@openstbench/dnsmos";
import { expect, test } from "vitest";
import { KNOWN_SCORES, knownSound } from "../../packages/dnsmos/src/card.ts";
import { LIBRISPEECH, talkOf } from "../../packages/dnsmos/test/clips.ts";
import { clipPath, repositoryPath } from "../paths.ts";
import { askPython } from "../python.ts";
import { folderWith } from "../testing/folders.ts";
import { opened } from "../testing/opened.ts";
import { expectScores } from "../testing/scores.ts";
import { floatWav } from "./recorded/ask.ts";
import { expectRecorded } from "./recording.ts";

type Conversion = { from: string; rate: number; beside?: string; to: string };
type Job = { clips: string[]; personalised?: boolean; conversions?: Conversion[] };
type Answer = { scores: DnsmosStats; windows: number[] };

const KEYS = ["ovrl", "sig", "bak", "p808"] as const;
const CLIPS = LIBRISPEECH.map(clipPath);

/** Holds all four scores to speechmos's, with the weights in its own folders. */
async function compare(what: string, job: Job, tolerance = 1e-4): Promise<Answer[]> {
  const script = repositoryPath("tooling/parity/dnsmos.py");
  const { folder, answers } = askPython<{ folder: string; answers: Answer[] }>("dnsmos", script, job);
  const model = join(folder, job.personalised ? "pdnsmos_models" : "dnsmos_models");
  const results = await (await opened(loadDnsmos({ model }))).score(job.clips);
  const ours = results.flatMap((result) => KEYS.map((key) => (result.score === null ? Number.NaN : result[key])));
  const theirs = answers.flatMap(({ scores }) => KEYS.map((key) => scores[key]));
  const gaps = KEYS.map((key, column) => {
    const gap = Math.max(...answers.map((_, row) => Math.abs(ours[4 * row + column]! - theirs[4 * row + column]!)));
    return `${key} ${gap.toExponential(1)}`;
  });
  console.log(`${what}: ${gaps.join(", ")}`);
  expectScores(ours, theirs, tolerance);
  return answers;
}

test("the LibriSpeech clips", async () => {
  expect(await compare("LibriSpeech", { clips: CLIPS })).toHaveLength(25);
});

test("the personalised weights", () => compare("personalised", { clips: CLIPS.slice(0, 5), personalised: true }));

test("clips at the edges of doubling and of a further window", async () => {
  const lengths = [161, 4000, 72_079, 72_080, 144_159, 144_160, 175_999, 176_000];
  const { samples, sampleRate } = await talkOf(12);
  const clips = lengths.map((length) => floatWav({ samples: samples.subarray(8000, 8000 + length), sampleRate }));
  await compare("edges", { clips });
});

test("long clips, whose windows are dropped", async () => {
  const lengths = [30, 35, 135];
  const talks = await compare("long", { clips: (await Promise.all(lengths.map(talkOf))).map(floatWav) });
  const names = ["1688-142285-0003", "2033-164914-0003"].map((name) => `librispeech-clips/${name}.flac`);
  const clips = await compare("recorded", { clips: names.map(clipPath) });
  const answers = {
    source: "speechmos 0.0.1.1 through tooling/parity/dnsmos.py; the talks are those of test/clips.ts",
    clips: names.map((clip, index) => ({ clip, ...clips[index] })),
    talks: lengths.map((seconds, index) => ({ seconds, ...talks[index] })),
  };
  expectRecorded("packages/dnsmos/src/vectors/speechmos.json", answers, { scores: 1e-5 });
});

function converted(rate: number, isStereo = false): Job {
  const folder = folderWith();
  const conversions = CLIPS.slice(0, 6).map((from, index) => ({
    from,
    rate,
    beside: isStereo ? CLIPS.at(-1 - index) : undefined,
    to: join(folder, `${index}.wav`),
  }));
  return { conversions, clips: conversions.map(({ to }) => to) };
}

test("stereo", () => compare("stereo", converted(16_000, true)));

test.for([8000, 22_050, 24_000, 44_100, 48_000])("%i Hz", async (rate) => {
  await compare(`${rate} Hz`, converted(rate), 1e-3);
});

test("compressed clips", () => {
  const names = ["fr-common_voice_fr_17301936", "fr-common_voice_fr_17767732", "ja-common_voice_ja_24511055"];
  return compare("MP3", { clips: names.map((name) => clipPath(`multilingual-clips/${name}.mp3`)) }, 1e-3);
});

test.for(["standard", "personalised"] as const)("the answers of `models verify` for the %s weights", async (name) => {
  const clips = [floatWav({ samples: knownSound(), sampleRate: 16_000 })];
  const [answer] = await compare(`verify, ${name}`, { clips, personalised: name === "personalised" });
  expectScores(
    KEYS.map((key) => KNOWN_SCORES[name][key]),
    KEYS.map((key) => answer!.scores[key]),
    1e-5,
  );
});
