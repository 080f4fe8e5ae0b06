// Whisper medium on LibriSpeech clips, language given, greedy. Times are from file to text and leave out the loading
// of the model; peaks are those of the whole process. Rounds take the thirds of the set in turn.
import { deepStrictEqual, ok } from "node:assert";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { wer } from "@openstbench/wer";
import { librispeechClips, originalCheckpoint, REFERENCE_SCRIPT } from "../parity/whisper-reference.ts";
import { repositoryPath, workPath } from "../paths.ts";
import { askPython, pythonFor } from "../python.ts";
import { type Benchmark, median, type Row, race, type Trial, timeProcess } from "./harness.ts";
import { shareOfBestRate } from "./matmul-rate.ts";

const SIZE = "medium";
const CLIPS_PER_ROUND = 8;
const ROUNDS = 3;
const OURS = repositoryPath("tooling/bench/whisper-ours.mjs");
const FASTER = repositoryPath("tooling/bench/whisper-faster.py");
/** Quantised sides may differ in a few words, but must be transcribing the same speech. */
const MOST_DIFFERING_WORDS = 0.15;

const [WIDTH, LAYERS] = [1024, 24];
/** Twice the multiplications of one window's encoding: convolutions, then each layer's linear maps and attention. */
const ENCODER_GFLOP = (2 * (3000 * 240 * WIDTH + 1500 * WIDTH * (3 * WIDTH + LAYERS * (12 * WIDTH + 2 * 1500)))) / 1e9;

type Heard = { text: string; segments: { tokens: number[] }[] }[];

const threads = availableParallelism();
const all = librispeechClips();
const clipsOf = (round: number) =>
  Array.from({ length: CLIPS_PER_ROUND }, (_, index) => all[ROUNDS * index + (round % ROUNDS)]!);

function fasterWhisperFolder(): string {
  const folder = workPath("whisper", `${SIZE}-ctranslate2`);
  if (existsSync(folder)) return folder;
  const packages = askPython<string>("faster-whisper", FASTER, { ask: "packages" });
  askPython("base", FASTER, { ask: "convert", size: SIZE, folder, packages });
  return folder;
}

/** One side of the race. A round runs once, however many races look at it. */
function side(program: string, script: string, request: (clips: string[]) => object) {
  const trials: Trial<Heard>[] = [];
  function run(round: number): Trial<Heard> {
    const clips = clipsOf(round).map(({ path }) => path);
    const { answer, peakMegabytes } = timeProcess(program, [script], JSON.stringify({ threads, ...request(clips) }));
    const { seconds, transcripts } = JSON.parse(answer);
    return { seconds: seconds / clips.length, peakMegabytes, answer: transcripts };
  }
  function rounds() {
    let round = 0;
    return () => {
      trials[round] ??= run(round);
      return trials[round++]!;
    };
  }
  return { trials, rounds };
}

const errorRate = (heard: Heard, references: readonly string[]) =>
  wer(heard.map(({ text }, index) => ({ hypothesis: text, references: [references[index]!] }))).score!;

function checkAgreement(ours: Heard, theirs: Heard, peer: string): void {
  const tokensOf = (heard: Heard) => heard.map(({ segments }) => segments.flatMap(({ tokens }) => tokens));
  if (peer === "openai-whisper") deepStrictEqual(tokensOf(ours), tokensOf(theirs));
  else
    ok(
      errorRate(
        ours,
        theirs.map(({ text }) => text),
      ) <= MOST_DIFFERING_WORDS,
      `${peer} heard something else`,
    );
}

function driftRow(sides: Record<"float32" | "int8" | "faster", readonly Trial<Heard>[]>): Row {
  const said = sides.int8.slice(0, ROUNDS).flatMap((_, round) => clipsOf(round).map((clip) => clip.said));
  const [float32, int8, faster] = [sides.float32, sides.int8, sides.faster].map(
    (trials) =>
      100 *
      errorRate(
        trials.slice(0, ROUNDS).flatMap(({ answer }) => answer),
        said,
      ),
  ) as [number, number, number];
  return {
    work: `Whisper ${SIZE}, WER on those ${said.length} clips`,
    measured: `int8 ${int8.toFixed(2)} %; float32 ${float32.toFixed(2)} %; faster-whisper int8 ${faster.toFixed(2)} %`,
    target: "int8 within 0.5 points of float32",
    met: Math.abs(int8 - float32) <= 0.5,
  };
}

function memoryRow(ours: readonly Trial<Heard>[], theirs: readonly Trial<Heard>[]): Row {
  const peak = (trials: typeof ours) => Math.max(...trials.map(({ peakMegabytes }) => peakMegabytes!));
  const ratio = peak(ours) / peak(theirs);
  const work = `Whisper ${SIZE}, int8, peak memory over faster-whisper's`;
  return { work, measured: `${ratio.toFixed(2)} times`, target: "1.3 times", met: ratio <= 1.3 };
}

const benchmark: Benchmark = async () => {
  const [file, folder] = [originalCheckpoint(SIZE), fasterWhisperFolder()];
  const float32 = side(process.execPath, OURS, (clips) => ({ clips, model: SIZE }));
  const int8 = side(process.execPath, OURS, (clips) => ({ clips, model: SIZE, precision: "int8" }));
  const faster = side(pythonFor("faster-whisper"), FASTER, (clips) => ({ ask: "transcribe", folder, clips }));
  const reference = side(pythonFor("base"), REFERENCE_SCRIPT, (clips) => ({
    ask: "transcribe",
    file,
    cases: clips.map((clip) => ({ clips: [clip], language: "en" })),
  }));

  const common = { rounds: ROUNDS, checkAgreement };
  const exact = await race({
    ...common,
    work: `Whisper ${SIZE}, float32, a clip`,
    ours: float32.rounds(),
    peers: [{ name: "openai-whisper", targetRatio: 3, run: reference.rounds() }],
  });
  const share: Row = {
    work: `Whisper ${SIZE}, float32, the encoder's arithmetic over the whole time`,
    measured: await shareOfBestRate(ENCODER_GFLOP / median(float32.trials.map(({ seconds }) => seconds))),
    target: "none",
    met: true,
  };
  const quantised = await race({
    ...common,
    work: `Whisper ${SIZE}, int8, a clip`,
    ours: int8.rounds(),
    peers: [{ name: "faster-whisper int8", targetRatio: 2, run: faster.rounds() }],
  });

  return [
    ...exact,
    ...quantised,
    memoryRow(int8.trials, faster.trials),
    driftRow({ float32: float32.trials, int8: int8.trials, faster: faster.trials }),
    share,
  ];
};

export default benchmark;
