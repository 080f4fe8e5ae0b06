import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ProgressEvent } from "@openstbench/core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { TestTensor } from "../../../../tooling/testing/checkpoints.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { CHINESE, ENGLISH, expectAnswer, joinClips, STAND_IN_CASES } from "../../test/cases.ts";
import { type StandIn, whisperTensors, writeHuggingFaceWhisper, writeWhisper } from "../../test/stand-in.ts";
import { loadWhisper, type Transcript, type Whisper } from "../index.ts";
import english from "../vectors/stand-in-english.json" with { type: "json" };
import multilingual from "../vectors/stand-in-multilingual.json" with { type: "json" };
import v3 from "../vectors/stand-in-v3.json" with { type: "json" };
import wide from "../vectors/stand-in-wide.json" with { type: "json" };

const VECTORS = { multilingual, v3, english, wide };
const greedy = { language: "de", temperatures: [0] };

async function open(options: Parameters<typeof loadWhisper>[0]): Promise<Whisper> {
  const whisper = await loadWhisper({ threads: 1, ...options });
  onTestFinished(() => whisper.close());
  return whisper;
}

describe.for(Object.keys(VECTORS) as StandIn[])(`the %s stand-in agrees with ${v3.source}`, (kind) => {
  test.for(STAND_IN_CASES[kind].map((one, index) => ({ ...one, index })))(
    "$name",
    async ({ name: _name, clips, index, ...options }) => {
      const whisper = await open({ model: writeWhisper(folderWith(), kind) });
      expectAnswer(await whisper.transcribe(await joinClips(clips), options), VECTORS[kind].answers[index]!);
    },
  );
});

describe("checkpoints", () => {
  test("a folder in Hugging Face's layout gives the same answer", async () => {
    const model = folderWith();
    writeHuggingFaceWhisper(model);
    expectAnswer(await (await open({ model })).transcribe(ENGLISH, greedy), multilingual.answers[0]!);
  });

  test("that layout needs its config.json", async () => {
    const model = folderWith();
    writeHuggingFaceWhisper(model);
    rmSync(join(model, "config.json"));
    await expect(loadWhisper({ model })).rejects.toThrow(/config\.json beside it/);
  });

  test("a missing tensor is named", async () => {
    const { "decoder.blocks.1.cross_attn.key.weight": _, ...rest } = whisperTensors("multilingual");
    const model = writeWhisper(folderWith(), "multilingual", rest);
    await expect(loadWhisper({ model })).rejects.toThrow('"decoder.blocks.1.cross_attn.key.weight" is missing');
  });

  test("weights that are not numbers give an error, not a transcript", async () => {
    const broken = new TestTensor([32], () => new Float32Array(32).fill(Number.NaN));
    const model = writeWhisper(folderWith(), "multilingual", {
      ...whisperTensors("multilingual"),
      "decoder.ln.bias": broken,
    });
    await expect((await open({ model })).transcribe(ENGLISH, greedy)).rejects.toThrow("not a number");
  });

  test("int8 stays near float32", async () => {
    const whisper = await open({ model: writeWhisper(folderWith()), precision: "int8" });
    const [got] = (await whisper.transcribe(ENGLISH, greedy)).segments;
    // A formula's weights amplify rounding, so only the first step can be compared.
    const expected = multilingual.answers[0]!.segments[0]!.noSpeechProbability;
    expect(Math.abs(Math.log(got!.noSpeechProbability / expected))).toBeLessThan(0.3);
    expect(got!.noSpeechProbability / expected).not.toBeCloseTo(1, 3);
  });
});

describe("a loaded model", () => {
  const folder = mkdtempSync(join(tmpdir(), "openstbench-"));
  let whisper: Whisper;
  beforeAll(async () => {
    whisper = await loadWhisper({ model: writeWhisper(folder), threads: 1 });
  });
  afterAll(async () => {
    await whisper.close();
    rmSync(folder, { recursive: true });
  });

  test("gives a clip the same transcript alone and among others, also when it samples", async () => {
    const { samples, sampleRate } = await joinClips([ENGLISH]);
    const clips = Array.from({ length: 18 }, (_, index) => ({
      samples: samples.slice(4000 * index, 4000 * index + 8000),
      sampleRate,
    }));
    const options = { language: "en", temperatures: [0, 0.4] };
    const together = (await whisper.transcribeAll(clips, options)) as Transcript[];
    expect(together[5]!.segments[0]!.temperature).toBe(0.4);
    expect(new Set(together.map(({ text }) => text)).size).toBeGreaterThan(3);
    for (const index of [0, 5, 15, 17])
      expect(await whisper.transcribe(clips[index]!, options)).toEqual(together[index]);
    expect((await whisper.transcribe(clips[5]!, { ...options, seed: 1 })).text).not.toBe(together[5]!.text);
  });

  test("three seconds of zeros have an empty transcript, flagged as silent", async () => {
    const zeros = { samples: new Float32Array(48_000), sampleRate: 16_000 };
    expect(await whisper.transcribe(zeros)).toMatchObject({ text: "", silent: true, language: null, segments: [] });
    await expect(whisper.detectLanguage(zeros)).rejects.toThrow("silent");
  });

  test("a bad clip costs only itself, and progress reaches the end", async () => {
    const events: ProgressEvent[] = [];
    const clips = [join(folder, "absent.wav"), readFileSync(ENGLISH), Buffer.from("this is not audio"), ENGLISH];
    const [absent, bytes, junk, path] = await whisper.transcribeAll(clips, {
      ...greedy,
      onProgress: (event) => events.push(event),
    });
    expect([absent, junk]).toMatchObject([{ skipped: "missing-audio" }, { skipped: "undecodable-audio" }]);
    expect([bytes, path]).toMatchObject(Array(2).fill({ text: multilingual.answers[0]!.text }));
    const done = events.map((event) => event.done);
    expect(done).toEqual(done.toSorted());
    expect(done.indexOf(4)).toBe(done.length - 1);
    await expect(whisper.transcribe(clips[0]!)).rejects.toMatchObject({ code: "OPENSTBENCH_INPUT" });
  });

  test("a clip shorter than a frame is silent, and no clips give no transcripts", async () => {
    const blip = { samples: Float32Array.of(0.5, -0.5), sampleRate: 16_000 };
    expect(await whisper.transcribeAll([blip], greedy)).toMatchObject([{ text: "", silent: true }]);
    expect(await whisper.transcribeAll([])).toEqual([]);
  });

  test("detects the reference's language", async () => {
    expect((await whisper.detectLanguage(CHINESE)).language).toBe(multilingual.answers[1]!.language);
  });

  test("stops when aborted", async () => {
    const controller = new AbortController();
    const options = { ...greedy, signal: controller.signal, onProgress: () => controller.abort(new Error("enough")) };
    await expect(whisper.transcribeAll([ENGLISH, CHINESE], options)).rejects.toThrow("enough");
  });

  test.for([{ language: "yue" }, { task: "summarise" }, { temperatures: [] }, { temperatures: [-1] }])(
    "refuses %j",
    async (options) => {
      await expect(whisper.transcribe(ENGLISH, options as object)).rejects.toMatchObject({
        code: "OPENSTBENCH_OPTION",
      });
    },
  );
});
