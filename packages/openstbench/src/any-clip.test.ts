// Every door that takes a clip and needs no model. `model-doors.integration.test.ts` has those that do.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { beforeEach, describe, expect, expectTypeOf, test } from "vitest";
import { formsOf, NOT_CLIPS } from "../../../tooling/testing/clip-forms.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import {
  ASRBackend,
  type ASRBackendLike,
  ASRRouter,
  type AudioInput,
  type AudioLike,
  audioDuration,
  customSpeakerMetric,
  customSpeakerModel,
  type DatasetInputs,
  decodeAudio,
  type EvaluateOptions,
  type EventDetector,
  encodeWav,
  loadSystems,
  type Metric,
  type NamedInput,
  runAgent,
  type Sample,
  type SlcPair,
  type SpeakerPair,
  type StreamingAgent,
  type StreamingSource,
  silenceRatioMetric,
  slc,
  slcMetric,
  TemporalConsistencyEvaluator,
  transcription,
  type Utmos,
  type Waveform,
} from "./index.ts";

const WEB_ADDRESS = "https://example.invalid/a.wav";

/** A quarter of a second. */
const TONE = { samples: Float32Array.from({ length: 4000 }, (_, i) => (i % 8 < 4 ? 0.5 : -0.5)), sampleRate: 16_000 };

let [folder, path] = ["", ""];
let clips: AudioLike[];
beforeEach(() => {
  folder = join(folderWith({ "my voice/é 1.wav": encodeWav(TONE) }), "my voice");
  path = join(folder, "é 1.wav");
  clips = formsOf(path).map(([, clip]) => clip);
});

const forEach = <Expected>(expected: Expected) => clips.map(() => expected);
const samplesOf = (all: readonly AudioLike[]) =>
  all.map((clip, index) => ({ id: String(index), sourceAudio: clip, targetAudio: clip }));

test("every form decodes to the samples that were written", async () => {
  const foreign = runInNewContext("Float32Array").from(TONE.samples);
  for (const clip of [...clips, { ...TONE, samples: foreign }]) {
    expect(await decodeAudio(clip)).toEqual(TONE);
    expect((await audioDuration(clip)).durationMs).toBe(250);
  }
});

test.for(NOT_CLIPS)("%s is refused with a remedy", async ([, value, skipped, remedy]) => {
  const refusal = { code: "OPENSTBENCH_INPUT", fault: { skipped }, message: expect.stringContaining(remedy) };
  await expect(decodeAudio(value)).rejects.toMatchObject(refusal);
  const pairs = [
    { source: value, target: path },
    { source: path, target: value },
    { source: path, target: path },
  ];
  expect((await slc(pairs)).samples).toMatchObject([{ skipped: `source-${skipped}` }, { skipped }, { ratio: 1 }]);
});

test("a web address as a string is refused likewise, and a missing file URL is named by its path", async () => {
  await expect(decodeAudio(WEB_ADDRESS)).rejects.toThrow("Download the clip");
  const missing = join(folder, "no ne.wav");
  await expect(decodeAudio(pathToFileURL(missing))).rejects.toMatchObject({ fault: { file: missing } });
});

test("metrics measure every form, and skip what is no clip", async () => {
  const samples = samplesOf([...clips, new URL(WEB_ADDRESS)]);
  const speaker = customSpeakerMetric({ embed: () => [1, 0] });
  const all = (stats: unknown) => [...forEach({ stats }), { reason: expect.stringContaining("Download the clip") }];
  expect(await slcMetric().measure(samples)).toMatchObject(all({ ratio: 1, target: { sampleCount: 4000 } }));
  expect(await silenceRatioMetric().measure(samples)).toMatchObject(all({ partMs: 0, wholeMs: 250 }));
  expect(await speaker.measure(samples)).toMatchObject(all(1));
  await using model = customSpeakerModel(({ samples }) => [samples.length]);
  for (const clip of clips) expect([...(await model.embed(clip))]).toEqual([4000]);
});

describe("a recogniser of one's own gets only paths and bytes", () => {
  class Sizes extends ASRBackend {
    log: string[] = [];
    transcribe(audio: readonly AudioInput[]) {
      this.log.push("transcribe");
      return audio.map((clip) => String(clip === path || (clip instanceof Uint8Array && clip.length === 8044)));
    }
    override cleanup() {
      this.log.push("cleanup");
    }
  }
  const outcomes = () => [...forEach({ stats: { asrText: "true" } }), { reason: expect.stringContaining("Download") }];

  test("through `recognise`, and `await using` cleans it up", async () => {
    const backend = new Sizes();
    {
      await using held = backend;
      expect(await held.recognise([...clips, new URL(WEB_ADDRESS)], {})).toMatchObject(outcomes());
      expect(await held.recognise([...clips, WEB_ADDRESS], {})).toMatchObject(outcomes());
    }
    expect(backend.log).toEqual(["transcribe", "transcribe", "cleanup"]);
  });

  test("through a router", async () => {
    const router = new ASRRouter({ default: new Sizes() });
    expect(await router.transcribe([new URL(WEB_ADDRESS), ...clips])).toEqual(["", ...forEach("true")]);
  });

  test("through a preparation", async () => {
    const samples = samplesOf([...clips, new URL(WEB_ADDRESS)]);
    expect(await transcription({ backend: new Sizes() }).measure(samples)).toMatchObject(outcomes());
  });

  test("and is cleaned up only after a Blob that was still being read", async () => {
    const backend = new Sizes();
    const [router, preparation] = [new ASRRouter({ default: backend }), transcription({ backend })];
    await Promise.all([router.transcribe(clips), router.cleanup()]);
    await Promise.all([preparation.measure(samplesOf(clips)), preparation.close!()]);
    expect(backend.log).toEqual(["transcribe", "cleanup", "transcribe", "cleanup"]);
  });
});

test("a streaming system is fed every form, and what is no clip fails alone", async () => {
  const counter: StreamingAgent = async function* (audio) {
    let count = 0;
    for await (const { samples } of audio) count += samples.length;
    yield { text: String(count) };
  };
  const sources = [...clips, new URL(WEB_ADDRESS)].map((audio, index) => ({ id: String(index), audio }));
  const { samples } = await runAgent(counter, sources, { clock: "virtual", outputDir: folderWith() });
  expect(samples).toMatchObject([
    ...forEach({ hypothesis: "4000", sourceAudio: expect.toBeOneOf([path, expect.any(Uint8Array)]) }),
    { absent: { trace: { skipped: "unreadable-audio" } } },
  ]);
});

describe("loadSystems", () => {
  const read = async (input: Parameters<typeof loadSystems>[0]["sourceAudio"] & {}) =>
    (await loadSystems({ targetAudio: [{ input }] })).systems[0]!;
  const taken = () => ({ targetAudio: expect.toBeOneOf([path, expect.any(Uint8Array)]) });

  test("reads a list or an object of clips in any form, and one clip by itself", async () => {
    expect((await read(clips)).samples).toMatchObject(forEach(taken()));
    const byId = Object.assign(runInNewContext("({})"), { size: clips[2], href: clips[4] });
    expect((await read(byId)).samples).toMatchObject([
      { id: "size", ...taken() },
      { id: "href", ...taken() },
    ]);
    for (const clip of clips) expect((await read(clip)).samples).toMatchObject([taken()]);
  });

  test("reads a folder by its file URL, and names the system after it", async () => {
    expect(await read(pathToFileURL(folder))).toMatchObject({
      name: "my voice",
      samples: [{ id: "é 1", targetAudio: path }],
    });
  });

  test.for([WEB_ADDRESS, new URL(WEB_ADDRESS)])("refuses %s as an input, and skips it as an item", async (address) => {
    await expect(read(address)).rejects.toThrow("Download the clip");
    expect((await read([address, path])).samples).toMatchObject([
      { absent: { targetAudio: { reason: expect.stringContaining("Download the clip") } } },
      { targetAudio: path },
    ]);
  });
});

test("an evaluator scores every form", async () => {
  await using evaluator = new TemporalConsistencyEvaluator();
  await evaluator.evaluateAll({ sourceAudio: clips, targetAudio: clips.toReversed() });
  expect(evaluator.lastRun!.result.systems[0]!.scores["slc-0.2"]).toMatchObject({ value: 1, scored: clips.length });
});

// `pnpm typecheck` holds these.
test("the types of what a program reads or implements know only the three forms of `AudioInput`", () => {
  type Narrow = string | Uint8Array | Waveform;
  type InSample<Given extends Sample> = NonNullable<Given["targetAudio"]>;
  expectTypeOf<InSample<Parameters<Metric["measure"]>[0][number]>>().toEqualTypeOf<Narrow>();
  expectTypeOf<InSample<EvaluateOptions["systems"][number]["samples"][number]>>().toEqualTypeOf<Narrow>();
  expectTypeOf<Parameters<ASRBackendLike["transcribe"]>[0][number]>().toEqualTypeOf<Narrow>();
  expectTypeOf<Parameters<EventDetector["predictFile"]>[0]>().toEqualTypeOf<Narrow>();
  expectTypeOf<SlcPair["source"] | SpeakerPair["source"] | StreamingSource["audio"]>().toEqualTypeOf<Narrow>();
  expectTypeOf<{ targetAudio: NamedInput<Narrow>[] }>().toExtend<DatasetInputs>();
  expectTypeOf<{ score(clips: readonly Narrow[]): Promise<[]>; close(): Promise<void> }>().toExtend<Utmos>();
});
