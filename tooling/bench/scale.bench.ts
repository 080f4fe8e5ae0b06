// Whole commands at the usual size and at ten times that: time must grow linearly, and memory stay bounded.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encodeWav } from "@openstbench/audio";
import type { Result } from "@openstbench/core";
import { seededRandom } from "@openstbench/core/internal";
import { CLI, referenceDataPath } from "../paths.ts";
import { standIn } from "../testing/stand-ins.ts";
import { type Benchmark, type Row, timeProcess } from "./harness.ts";

const GROWTH = 10;
const MOST_TIME_GROWTH = 12;
const MOST_MEGABYTES = 1000;
const SAMPLE_RATE = 16_000;

/** Every line and clip is different, or the engine would score it once. */
function writeText(folder: string, count: number): string[] {
  return Object.entries({ reference: "ref.A.de", hypothesis: "hyp.Online-B.de" }).flatMap(([flag, name]) => {
    const lines = readFileSync(referenceDataPath("data/wmt22/en-de", name), "utf8").trimEnd().split("\n");
    const path = join(folder, `${count}-${name}`);
    writeFileSync(
      path,
      Array.from({ length: count }, (_, index) => `${lines[index % lines.length]} ${index}\n`).join(""),
    );
    return [`--${flag}`, path];
  });
}

function writeClips(folder: string, count: number): string[] {
  const random = seededRandom(count);
  return ["source-audio", "target-audio"].flatMap((flag) => {
    const clips = join(folder, `${count}-${flag}`);
    mkdirSync(clips);
    const noise = Float32Array.from({ length: count + SAMPLE_RATE }, () => random() - 0.5);
    for (let index = 0; index < count; index++) {
      const samples = noise.subarray(index, index + Math.round(SAMPLE_RATE * (0.5 + 0.15 * random())));
      writeFileSync(join(clips, `${index}.wav`), encodeWav({ samples, sampleRate: SAMPLE_RATE }));
    }
    return [`--${flag}`, clips];
  });
}

function scaleRow(work: string, count: number, argsFor: (count: number) => string[], folder: string): Row {
  const [usual, large] = [count / GROWTH, count].map((size) => {
    const trial = timeProcess(process.execPath, [
      CLI,
      "score",
      ...argsFor(size),
      "--format",
      "json",
      "--out",
      join(folder, "run"),
    ]);
    const { scores } = (JSON.parse(trial.answer) as Result).systems[0]!;
    if (Object.values(scores).some(({ scored }) => scored !== size))
      throw new Error(`${work}: not all ${size} samples were scored.`);
    return trial;
  });
  const growth = large!.seconds / usual!.seconds;
  const peak = Math.round(large!.peakMegabytes!);
  return {
    work,
    measured: `${large!.seconds.toFixed(1)} s, ${growth.toFixed(1)}× a tenth of it; ${peak} MB`,
    target: `about ${GROWTH}×; ${MOST_MEGABYTES} MB`,
    met: growth <= MOST_TIME_GROWTH && peak < MOST_MEGABYTES,
  };
}

const benchmark: Benchmark = async () => {
  const folder = mkdtempSync(join(tmpdir(), "openstbench-scale-"));
  process.env.OPENSTBENCH_CACHE = join(folder, "cache");
  try {
    const model = ["--metrics", "speaker-wavlm", "--model", `wavlm=${standIn("wavlm-xvector").folder}`];
    return [
      scaleRow(
        "BLEU and chrF++, 200,000 lines",
        200_000,
        (size) => [...writeText(folder, size), "--metrics", "bleu,chrf++"],
        folder,
      ),
      scaleRow(
        "SLC, 20,000 pairs of clips",
        20_000,
        (size) => [...writeClips(folder, size), "--metrics", "slc-0.2,slc-0.4"],
        folder,
      ),
      scaleRow(
        "A small stand-in for WavLM, 20,000 clips",
        10_000,
        (size) => [...writeClips(folder, size), ...model],
        folder,
      ),
    ];
  } finally {
    delete process.env.OPENSTBENCH_CACHE;
    rmSync(folder, { recursive: true, force: true });
  }
};

export default benchmark;
