// DNSMOS with its real weights, against speechmos on the same cores. Loading is not timed.
import { mkdirSync, writeFileSync } from "node:fs";
import { encodeWav } from "@openstbench/audio";
import { allowedCores } from "@openstbench/runtime/internal";
import { LIBRISPEECH, MODEL_FOLDER, talkOf } from "../../packages/dnsmos/test/clips.ts";
import { clipPath, repositoryPath, workPath } from "../paths.ts";
import { pythonFor } from "../python.ts";
import { type Benchmark, type Row, race, type Trial, timeProcess } from "./harness.ts";

/** It has one window, and so nothing to share. It also warms each side up. */
const ONE_WINDOW = clipPath("librispeech-clips/1688-142285-0003.flac");
const TOLERANCE = 1e-3;

const benchmark: Benchmark = async () => {
  mkdirSync(workPath("dnsmos"), { recursive: true });
  const talk = workPath("dnsmos", "talk.wav");
  writeFileSync(talk, encodeWav(await talkOf(60)));
  const works = {
    [`${LIBRISPEECH.length} LibriSpeech clips`]: LIBRISPEECH.map(clipPath),
    "a minute of speech": [talk],
    "a clip of one window, 5 times": Array<string>(5).fill(ONE_WINDOW),
  };
  const rows: Row[] = [];
  for (const [work, clips] of Object.entries(works)) {
    const job = JSON.stringify({ model: MODEL_FOLDER, clips: [ONE_WINDOW, ...clips], threads: allowedCores() });
    const run = (program: string, script: string): Trial<number[]> => {
      const { answer, peakMegabytes } = timeProcess(program, [repositoryPath("tooling/bench", script)], job);
      const { seconds, scores } = JSON.parse(answer) as { seconds: number; scores: number[] };
      return { seconds, peakMegabytes, answer: scores };
    };
    const compared = await race({
      work: `DNSMOS, ${work}`,
      rounds: 3,
      ours: () => run(process.execPath, "dnsmos-ours.mjs"),
      peers: [{ name: "speechmos", targetRatio: 1, run: () => run(pythonFor("dnsmos"), "dnsmos-peer.py") }],
      checkAgreement(ours, theirs) {
        const gap = Math.max(...theirs.map((value, i) => Math.abs(value - ours[i]!)));
        if (ours.length !== theirs.length || !(gap <= TOLERANCE)) throw new Error(`Scores differ by up to ${gap}.`);
      },
    });
    rows.push(...compared);
  }
  return rows;
};

export default benchmark;
