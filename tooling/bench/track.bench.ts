// Scoring a track of one hour, beside transcribing it and nothing more. Whole processes, with no cache.
import { ok } from "node:assert";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encodeWav, resample } from "@openstbench/audio";
import type { Result } from "@openstbench/core";
import { CLI, clipPath } from "../paths.ts";
import { librispeechTalk, testSetOf, trackOf } from "../testing/talks.ts";
import { type Benchmark, timeProcess } from "./harness.ts";

const HOUR_MS = 3_600_000;
const DELAY_MS = 2000;
/** As calls and dubbing tools record. */
const TRACK_RATE = 48_000;
const TARGET = { ratio: 1.2, megabytes: 500 };

/** GNU time gives the peak of the model's process. This notes the command's: until that process has ended, and in all. */
const NOTE_PEAKS = `if (!process.send) {
  const peak = () => (process.resourceUsage().maxRSS * 1024) / 1e6;
  let withModel;
  require("node:diagnostics_channel").subscribe("child_process", ({ process: child }) =>
    child.on("exit", () => (withModel = peak())));
  process.on("exit", () =>
    require("node:fs").writeFileSync(__dirname + "/peaks", JSON.stringify({ withModel, inAll: peak() })));
}`;

async function writeTalk(folder: string): Promise<number> {
  const talk = (await librispeechTalk(1000)).filter(({ offsetMs }) => offsetMs < HOUR_MS);
  const files = {
    ...testSetOf(talk),
    "talk.wav": encodeWav(trackOf(talk, () => 0)),
    "track.wav": encodeWav(
      resample(
        trackOf(talk, () => DELAY_MS),
        TRACK_RATE,
      ),
    ),
    "peak.cjs": NOTE_PEAKS,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return talk.length;
}

const benchmark: Benchmark = async () => {
  const folder = mkdtempSync(join(tmpdir(), "openstbench-track-"));
  const file = (name: string) => join(folder, name);
  const run = (...args: string[]) => {
    const common = ["--model", "asr=base", "--no-cache", "--format", "json"];
    const trial = timeProcess(process.execPath, ["--require", file("peak.cjs"), CLI, ...args, ...common]);
    const commandMegabytes: { withModel: number; inAll: number } = JSON.parse(readFileSync(file("peaks"), "utf8"));
    return { ...trial, commandMegabytes };
  };
  try {
    const sentences = await writeTalk(folder);
    const oneClip = run("transcribe", clipPath("librispeech-clips/3005-163389-0004.flac"), "--language", "en");
    const alone = run("transcribe", file("track.wav"), "--language", "en");
    const scored = run(
      ...["score", "--track", file("track.wav"), "--source-audio", file("talk.wav"), "--out", file("run")],
      ...["--segments", file("segments.yaml"), "--reference", file("references.txt")],
      ...["--target-lang", "en", "--normalize-asr"],
    );
    const { "asr-chrf": chrf, "ear-voice-span": span } = (JSON.parse(scored.answer) as Result).systems[0]!.scores;
    ok((chrf!.valueOverAll ?? chrf!.value!) > 80, "The transcript is wrong.");

    const ratio = scored.seconds / alone.seconds;
    const grownMegabytes = scored.peakMegabytes! - oneClip.peakMegabytes!;
    const { withModel, inAll } = scored.commandMegabytes;
    const megabytes = Math.max(withModel + grownMegabytes, inAll);
    return [
      {
        work: `A track of one hour and ${sentences} sentences, over its transcription by Whisper base`,
        measured:
          `${ratio.toFixed(2)}×; ${scored.seconds.toFixed(0)} s and ${alone.seconds.toFixed(0)} s; ` +
          `asr-chrf ${chrf!.value!.toFixed(1)} on ${chrf!.scored} sentences, span ${span!.value!.toFixed(0)} ms`,
        target: `${TARGET.ratio}×`,
        met: ratio <= TARGET.ratio,
      },
      {
        work: "Its memory, beside that of the model on one clip",
        measured:
          `${megabytes.toFixed(0)} MB: ${withModel.toFixed(0)} in the command (${inAll.toFixed(0)} afterwards), and ` +
          `${grownMegabytes.toFixed(0)} for whole batches, over the model's ${oneClip.peakMegabytes!.toFixed(0)}`,
        target: `${TARGET.megabytes} MB`,
        met: megabytes < TARGET.megabytes,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
};

export default benchmark;
