// The speech models at their published sizes. Stand-in weights take as long as real ones.
import { audioDuration } from "@openstbench/audio";
import { allowedCores } from "@openstbench/runtime/internal";
import { clipPath, repositoryPath } from "../paths.ts";
import { pythonFor } from "../python.ts";
import { standIn } from "../testing/stand-ins.ts";
import { type Benchmark, median, type Row, race, type Trial, timeProcess } from "./harness.ts";
import { shareOfBestRate } from "./matmul-rate.ts";

/** The first warms each side up. The rest last 3 to 6 s. */
const CLIPS = [
  "3005-163389-0004",
  "1688-142285-0003",
  "1998-15444-0001",
  "2414-128291-0006",
  "3080-5032-0000",
  "533-1066-0008",
].map((name) => clipPath(`librispeech-clips/${name}.flac`));

// Floating-point operations in matrix products and convolutions, per frame.
const FRONT_END = 2 * 512 * (64 * 10 + 60 * 3 * 512 + 3 * 2 * 512);
const transformer = (frames: number, width: number, layers: number, positionTaps: number) =>
  2 * width * (512 + (positionTaps * width) / 16 + layers * (12 * width + 2 * frames));
const UTMOS_HEAD = 2 * 2048 * (2 * 1536 + 1024);
const ECAPA_HEAD = 2 * (512 * 1024 * 5 + 3 * (2 * 512 * 512 + 7 * 64 * 64 * 3) + 1536 * (1536 + 2 * 128));

const MODELS = [
  {
    model: "utmos",
    label: "UTMOS",
    tolerance: 1e-4,
    operations: (t: number) => t * (FRONT_END + transformer(t, 768, 12, 128) + UTMOS_HEAD),
  },
  {
    model: "wavlm-ecapa",
    label: "WavLM-large with ECAPA-TDNN",
    tolerance: 5e-4,
    operations: (t: number) => t * (FRONT_END + transformer(t, 1024, 24, 128) + ECAPA_HEAD),
  },
  {
    model: "emotion2vec",
    label: "emotion2vec+ large",
    tolerance: 1e-4,
    operations: (t: number) => t * FRONT_END + (t + 10) * transformer(t + 10, 1024, 12, 5 * 19),
  },
  { model: "beats", label: "BEATs-strong", tolerance: 3e-5, operations: () => 496 * transformer(496, 768, 12, 128) },
];

const benchmark: Benchmark = async () => {
  const durations = await Promise.all(CLIPS.slice(1).map(audioDuration));
  const audioSeconds = durations.reduce((sum, { durationMs }) => sum + durationMs / 1000, 0);
  const frameCounts = durations.map(({ sampleCount }) => Math.floor((sampleCount - 400) / 320) + 1);
  const rows: Row[] = [];
  for (const { model, label, tolerance, operations } of MODELS) {
    const job = JSON.stringify({ model, checkpoint: standIn(model).file, clips: CLIPS, threads: allowedCores() });
    const run = (program: string, script: string): Trial<number[]> => {
      const { answer, peakMegabytes } = timeProcess(program, [repositoryPath("tooling/bench", script)], job);
      const { seconds, outputs } = JSON.parse(answer) as { seconds: number; outputs: number[][] };
      return { seconds, peakMegabytes, answer: outputs.flat() };
    };
    const ourSeconds: number[] = [];
    const compared = await race({
      work: `${label}, ${durations.length} clips (${audioSeconds.toFixed(0)} s of speech)`,
      rounds: 5,
      ours() {
        const trial = run(process.execPath, "speech-ours.mjs");
        ourSeconds.push(trial.seconds);
        return trial;
      },
      peers: [{ name: "PyTorch", targetRatio: 1.6, run: () => run(pythonFor("base"), "speech-baselines.py") }],
      checkAgreement(ours, theirs) {
        const gap = Math.max(...theirs.map((value, i) => Math.abs(value - ours[i]!)));
        if (ours.length !== theirs.length || !(gap <= tolerance))
          throw new Error(`${label}: outputs differ by up to ${gap}.`);
      },
    });
    const rate = frameCounts.reduce((sum, frames) => sum + operations(frames), 0) / median(ourSeconds) / 1e9;
    const measured = `${(audioSeconds / median(ourSeconds)).toFixed(1)} s of speech a second, ${await shareOfBestRate(rate)}`;
    rows.push(...compared, { work: `${label}, arithmetic`, measured, target: "none", met: true });
  }
  return rows;
};

export default benchmark;
