import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeAudio, encodeWav } from "@openstbench/audio";
import type { Result, Sample } from "@openstbench/core";
import { concatenated } from "@openstbench/core/internal";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { repositoryPath } from "../../../../tooling/paths.ts";
import { resultOfCli, runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { librispeechTalk } from "../../../../tooling/testing/talks.ts";
import { RATE } from "../../test/tones.ts";
import { LatencyEvaluator, type ScoreOptions, type StreamingAgent, score } from "../index.ts";

const PER_MS = RATE / 1000;

type Piece = { readonly delay: number; readonly samples: Float32Array };

const sound = (ms: number) => new Float32Array(ms * PER_MS).fill(0.25);
const zeros = (ms: number) => new Float32Array(ms * PER_MS);

function sampleOf(pieces: readonly Piece[], sourceLength: number, lateMs = 0): Sample {
  const delays = pieces.map(({ delay }) => delay);
  const durationsMs = pieces.map(({ samples }) => samples.length / PER_MS);
  const output = { kind: "speech", delays, durationsMs, elapsedMs: delays.map((delay) => delay + lateMs) } as const;
  return {
    id: "1",
    targetAudio: { samples: concatenated(pieces.map(({ samples }) => samples)), sampleRate: RATE },
    trace: { sourceType: "speech", sourceLength, clock: "wall", output },
  };
}

const valuesOf = ({ systems }: Result) =>
  Object.fromEntries(Object.entries(systems[0]!.scores).map(([id, { value }]) => [id, value]));

const scoresOf = async (sample: Sample, metrics: string[], more: Partial<ScoreOptions> = {}) =>
  valuesOf((await score({ systems: [{ name: "a", samples: [sample] }], metrics, draws: 0, ...more })).result);

describe("outputs that sound the same score the same", () => {
  const TIMES = ["start-offset", "end-offset", "atd", "custom-atd"].flatMap((id) => [id, `${id}-ca`]);
  const METRICS = [...TIMES, "discontinuity-sum", "discontinuity-ave"];
  const [SOURCE_MS, LATE_MS, TOLERANCE_MS] = [30_000, 250, 40];

  const silence = (ms: number, peak: number, next: () => number) =>
    Float32Array.from({ length: ms * PER_MS }, () => peak * (2 * next() - 1));

  /** The same sound in other pieces, which come early where playback is busy, with silence sent for some of each wait. */
  function resent(bursts: readonly Piece[], noisePeak: number, next: () => number): Piece[] {
    const pieces: Piece[] = [];
    const share = (ms: number) => [0, ms, Math.floor(next() * ms)][Math.floor(next() * 3)]!;
    const stretches: Piece[] = [];
    let endMs = 0;
    for (const [i, { delay, samples }] of bursts.entries()) {
      const beforeMs = share(delay - endMs);
      const spokenToMs = delay + samples.length / PER_MS;
      const afterMs = share((bursts[i + 1]?.delay ?? spokenToMs + 2000) - spokenToMs);
      const padded = [silence(beforeMs, noisePeak, next), samples, silence(afterMs, noisePeak, next)];
      const joined = i > 0 && delay - beforeMs === endMs ? stretches.pop() : undefined;
      stretches.push({
        delay: joined?.delay ?? delay - beforeMs,
        samples: concatenated([joined?.samples ?? zeros(0), ...padded]),
      });
      endMs = spokenToMs + afterMs;
    }
    for (const { delay: startMs, samples } of stretches) {
      const longest = [200, 3000, 40_000][Math.floor(next() * 3)]!;
      for (let first = 0, delay = startMs; first < samples.length; ) {
        const part = samples.subarray(first, first + 1 + Math.floor(next() * longest));
        delay += Math.floor(next() * (startMs + first / PER_MS - delay));
        pieces.push({ delay, samples: part });
        first += part.length;
      }
    }
    return pieces;
  }

  test("however real speech is cut into pieces and padded with zeros or faint noise", async () => {
    const talk = await librispeechTalk(25);
    const burst = fc.record({ clip: fc.nat(24), waitMs: fc.integer({ min: 0, max: 2500 }) });
    const randoms = fc.infiniteStream(fc.noBias(fc.nat(2 ** 30)), { noHistory: true });
    const noisePeak = fc.constantFrom(0, 1 / 32768, 3e-4);
    await fc.assert(
      fc.asyncProperty(
        fc.array(burst, { minLength: 1, maxLength: 3 }),
        noisePeak,
        fc.noShrink(randoms),
        async (plan, peak, stream) => {
          let endMs = 0;
          const bursts = plan.map(({ clip, waitMs }): Piece => {
            const whole = talk[clip]!.clip;
            const piece = { delay: endMs + waitMs, samples: whole.subarray(0, whole.length - (whole.length % PER_MS)) };
            endMs = piece.delay + piece.samples.length / PER_MS;
            return piece;
          });
          const pieces = resent(bursts, peak, () => stream.next().value / (2 ** 30 + 1));
          const [plain, padded] = await Promise.all(
            [bursts, pieces].map((it) => scoresOf(sampleOf(it, SOURCE_MS, LATE_MS), METRICS)),
          );
          for (const id of METRICS) expect(Math.abs(padded![id]! - plain![id]!), id).toBeLessThanOrEqual(TOLERANCE_MS);
          expect(Object.values(padded!)).not.toContain(null);
        },
      ),
      { numRuns: 100 },
    );
  });

  test("and as SimulEval scores one that sends no silence", async () => {
    const waiting = sampleOf(
      [1200, 2500].map((delay) => ({ delay, samples: sound(600) })),
      3000,
    );
    const padding = sampleOf(
      [{ delay: 200, samples: concatenated([zeros(1000), sound(600), zeros(700), sound(600), zeros(900)]) }],
      3000,
    );
    const metrics = [...METRICS.filter((id) => !id.startsWith("custom")), "discontinuity-num", "finish-ratio"];
    const expected = await scoresOf(waiting, metrics, { latency: { keepSilence: true } });
    expect(expected).toMatchObject({ "start-offset": 1200, "end-offset": 100, "discontinuity-sum": 700 });
    expect(await scoresOf(padding, metrics)).toEqual(expected);
  });
});

test.for([300, 1200])("speech that never pauses, %d ms behind its source, has that ATD", async (lagMs) => {
  const sample = sampleOf([{ delay: lagMs, samples: sound(6000) }], 6000, 3000);
  expect(await scoresOf(sample, ["atd", "atd-ca"])).toEqual({ atd: lagMs, "atd-ca": lagMs + 3000 });
});

test("a click while waiting is no speech, and faint noise that passes for speech is warned of", async () => {
  const outcomeOf = async (waiting: Float32Array, speech = sound(800)) => {
    const samples = [sampleOf([{ delay: 200, samples: concatenated([waiting, speech]) }], 2000)];
    const { result } = await score({ systems: [{ name: "a", samples }], metrics: ["start-offset"] });
    return [valuesOf(result)["start-offset"], ...result.warnings.map(({ code }) => code)];
  };
  expect(await outcomeOf(zeros(1000).fill(0.5, 0, 3))).toEqual([1200]);
  expect(await outcomeOf(zeros(1000).fill(0.008))).toEqual([expect.closeTo(200, -2), "faint-sound"]);
  expect(await outcomeOf(zeros(1000).fill(0.002), zeros(0))).toEqual([200, "faint-sound"]);
});

test("a late answer shows in the computation-aware ends, and not under keepSilence", async () => {
  const sample = sampleOf(
    [1000, 2000].map((delay) => ({ delay, samples: sound(1000) })),
    2000,
    3000,
  );
  const metrics = ["end-offset", "end-offset-ca", "finish-ratio", "finish-ratio-ca"];
  const plain = { "end-offset": 1000, "finish-ratio": 1.5 };
  const late = { ...plain, "end-offset-ca": 4000, "finish-ratio-ca": 3 };
  expect(await scoresOf(sample, metrics)).toEqual(late);
  expect(await scoresOf({ ...sample, targetAudio: undefined }, metrics)).toEqual(late);
  expect(await scoresOf(sample, metrics, { latency: { keepSilence: true } })).toEqual({
    ...plain,
    "end-offset-ca": 1000,
    "finish-ratio-ca": 1.5,
  });
});

test("the zeros that a synthesiser puts within words are no waits, and stay in the clip", async () => {
  const targetAudio = repositoryPath("examples/audio/espeak/fr-2.flac");
  const { samples, sampleRate } = await decodeAudio(targetAudio);
  const output = { kind: "speech", delays: [500], durationsMs: [(samples.length * 1000) / sampleRate] } as const;
  const sample: Sample = { id: "1", targetAudio, trace: { sourceType: "speech", sourceLength: 1000, output } };
  const run = await score({ systems: [{ name: "a", samples: [sample] }], metrics: ["discontinuity-num"] });
  expect([valuesOf(run.result), run.result.warnings]).toEqual([{ "discontinuity-num": 0 }, []]);
  const kept = await decodeAudio(run.samples[0]!.target_audio!);
  const bytesOf = ({ buffer, byteOffset, byteLength }: Float32Array) => Buffer.from(buffer, byteOffset, byteLength);
  expect(bytesOf(samples).includes(bytesOf(kept.samples))).toBe(true);
});

test("waits that are too short to count are warned of", async () => {
  const samples = [
    sampleOf(
      [200, 400, 600].map((delay) => ({ delay, samples: sound(150) })),
      2000,
    ),
  ];
  const { result } = await score({ systems: [{ name: "a", samples }], metrics: ["discontinuity-sum"] });
  expect([valuesOf(result), result.warnings.map(({ code }) => code)]).toEqual([
    { "discontinuity-sum": 0 },
    ["short-waits"],
  ]);
});

test("a system that sends only silence has no latency, which is not 0", async () => {
  const samples = [sampleOf([{ delay: 200, samples: zeros(1000) }], 2000)];
  const { result } = await score({ systems: [{ name: "a", samples }], metrics: ["start-offset"] });
  expect(result.systems[0]!.scores["start-offset"]).toMatchObject({ value: null, skipped: { "empty-output": 1 } });
});

describe("an agent that sends zeros until it speaks, at 1200 ms", () => {
  const AGENT = `export default async function* (audio) {
    let heardMs = 0;
    for await (const _ of audio) {
      heardMs += 200;
      if (heardMs <= 1800) yield { audio: { samples: new Float32Array(3200).fill(heardMs < 1200 ? 0 : 0.25), sampleRate: 16000 } };
    }
  }`;
  const RUN = "latency --task s2s --source a.wav --agent-script agent.mjs --segment-size 200 --clock virtual";
  const SCORE = "score --log output --metrics start-offset,slc-0.2";
  const words = (line: string) => line.split(" ");

  async function recorded(flags = "") {
    const cwd = folderWith({ "a.wav": encodeWav({ samples: sound(2000), sampleRate: RATE }), "agent.mjs": AGENT });
    return { cwd, result: await resultOfCli(words(`${RUN}${flags}`), { cwd }) };
  }

  test("has waited, and its one log can be scored either way", async () => {
    const { cwd, result } = await recorded();
    expect(valuesOf(result)).toMatchObject({ "start-offset": 1200 });
    const heard = await resultOfCli(words(`${SCORE} --out heard`), { cwd });
    const sent = await resultOfCli(words(`${SCORE} --keep-silence`), { cwd });
    expect([heard, sent].map(valuesOf)).toEqual([
      { "start-offset": 1200, "slc-0.2": 0 },
      { "start-offset": 200, "slc-0.2": 1 },
    ]);
    for (const id of ["start-offset", "slc-0.2"]) {
      expect(heard.systems[0]!.scores[id]!.signature).toContain("silence:35dB/200ms");
      expect(sent.systems[0]!.scores[id]!.signature).not.toContain("silence");
    }
    const stored = JSON.parse(readFileSync(join(cwd, "heard/samples.jsonl"), "utf8"));
    expect(stored.trace.output.delays).toHaveLength(9);
    expect((await decodeAudio(stored.target_audio)).samples).toEqual(sound(800));
  });

  test("is not compared with a run that kept silence, and is refused before it is recorded", async () => {
    const { cwd } = await recorded(" --keep-silence --output old");
    const refused = { status: 2, stderr: expect.stringContaining("--keep-silence") };
    expect(await runCli(words(`${RUN} --not-worse-than old`), { cwd })).toMatchObject(refused);
    expect(() => readFileSync(join(cwd, "output/instances.log"))).toThrow();
    await resultOfCli(words(RUN), { cwd });
    expect(await runCli(words("compare old output"), { cwd })).toMatchObject(refused);
    expect(await runCli(words("latency --log output --not-worse-than old"), { cwd })).toMatchObject(refused);
    const gated = "latency --log output --metrics start-offset,end-offset --not-worse-than old --keep-silence";
    expect((await runCli(words(gated), { cwd })).status).toBe(0);
  });

  test.for([
    ["is lost", (file: string) => rmSync(file), /there is no audio/],
    [
      "is another run's",
      (file: string) => writeFileSync(file, encodeWav({ samples: sound(500), sampleRate: RATE })),
      /lasts 500 ms, and the log says 1800/,
    ],
  ] as const)("is scored as sent, with a warning, where its audio %s", async ([, spoil, reason]) => {
    const { cwd } = await recorded();
    spoil(join(cwd, "output/wavs/0_pred.wav"));
    const result = await resultOfCli(words("latency --log output"), { cwd });
    expect(result.systems[0]!.scores["start-offset"]).toMatchObject({
      value: 200,
      signature: expect.not.stringContaining("silence"),
    });
    expect(result.warnings).toContainEqual(
      expect.objectContaining({ code: "silence-unknown", message: expect.stringMatching(reason) }),
    );
  });

  test("keeps OpenSTBench's figure in LatencyEvaluator", async () => {
    const agent: StreamingAgent = async function* (audio) {
      for await (const _ of audio) break;
      yield { audio: { samples: concatenated([zeros(1000), sound(800)]), sampleRate: RATE } };
    };
    const folder = folderWith({ "a.wav": encodeWav({ samples: sound(400), sampleRate: RATE }) });
    const evaluator = new LatencyEvaluator({ agent, segmentSize: 200 });
    await evaluator.run({ sourceFiles: [join(folder, "a.wav")], task: "s2s", outputDir: join(folder, "out") });
    expect(await evaluator.computeLatency()).toMatchObject({ "First_Audio_Delay_(StartOffset_ms)": 200 });
  });
});
