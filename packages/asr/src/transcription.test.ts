import type { AudioInput } from "@openstbench/core";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { CHINESE, ENGLISH } from "../test/cases.ts";
import { writeWhisper } from "../test/stand-in.ts";
import {
  ASRBackend,
  ASRRouter,
  type TranscriptionOptions,
  transcription,
  type Whisper,
  WhisperASRBackend,
} from "./index.ts";

const samplesOf = (...clips: (AudioInput | undefined)[]) =>
  clips.map((targetAudio, index) => ({ id: `${index}`, targetAudio }));

class Parrot extends ASRBackend {
  readonly calls: unknown[] = [];
  cleanups = 0;
  transcribe(audio: readonly AudioInput[], language?: string) {
    this.calls.push([audio, language]);
    return audio.map((clip) => (clip === ENGLISH ? " hello\n" : ""));
  }
  override cleanup() {
    this.cleanups++;
  }
}

beforeEach(() => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  vi.stubEnv("HF_HUB_CACHE", folderWith());
  return () => vi.unstubAllEnvs();
});

describe("before any download", () => {
  test.for<TranscriptionOptions>([
    { targetLang: "yue" },
    { targetLang: "dz", model: "large" },
    { targetLang: "de", model: "small.en" },
    { targetLang: "de", model: "small.en", detectLanguage: true },
    { targetLang: "xx", model: "someone/whisper-tuned" },
    { targetLang: "yue", routes: { zh: "large-v3" } },
    { targetLang: "fr", backend: new ASRRouter({ de: new Parrot() }) },
  ])("%j is refused, with the two ways out", async (options) => {
    const message = expect.stringMatching(new RegExp(`routes: . "${options.targetLang}": .*"asrText"`));
    await expect(transcription(options).check!()).rejects.toMatchObject({ code: "OPENSTBENCH_OPTION", message });
  });

  test.for<TranscriptionOptions>([
    ...["swe", "ces", "nb", "jv", "fil", "iw", "arb", "Chinese", "zh-TW", undefined].map((targetLang) => ({
      targetLang,
    })),
    { targetLang: "Cantonese", routes: { yue: "turbo" } },
    { targetLang: "yue", detectLanguage: true },
  ])("%j is accepted", async (options) => {
    await expect(transcription(options).check!()).resolves.toBeUndefined();
  });

  test("a mistyped model is an error, not the default model", async () => {
    await expect(transcription({ model: "./models/smal.pt" }).check!()).rejects.toThrow("there is no model at");
    await expect(transcription({ model: "smal" }).check!()).rejects.toThrow(/tiny, base, small/);
  });

  test("a backend knows its checkpoint's languages", async () => {
    expect(await new WhisperASRBackend().supportedLanguages()).toHaveLength(99);
    expect(await new WhisperASRBackend({ model: "large" }).supportsLanguage("Cantonese")).toBe(true);
    expect(await new WhisperASRBackend({ model: "openai/whisper-large" }).supportsLanguage("yue")).toBe(false);
  });
});

describe("with Whisper", () => {
  const short = { samples: Float32Array.from({ length: 16_000 }, (_, i) => Math.sin(i / 5) / 2), sampleRate: 16_000 };

  test("every sample gets a transcript, a warning or a reason, also after a close", async () => {
    const asr = transcription({ model: writeWhisper(folderWith()), targetLang: "en", threads: 1, wordTimes: true });
    onTestFinished(() => asr.close!());
    const zeros = { samples: new Float32Array(48_000), sampleRate: 16_000 };
    const outcomes = await asr.measure(samplesOf(short, zeros, "absent.wav", undefined));
    const timed = { word: expect.stringMatching(/^\S/), startMs: expect.any(Number), endMs: expect.any(Number) };
    expect(outcomes).toMatchObject([
      {
        stats: { asrText: expect.stringMatching(/\S/), wordTimes: expect.arrayContaining([timed]) },
        warnings: [{ code: "asr-fallback" }],
      },
      { stats: { asrText: "", wordTimes: [] }, warnings: [{ code: "silent-audio" }] },
      { skipped: "missing-audio", reason: expect.stringContaining("absent.wav") },
      { skipped: "no-output" },
    ]);
    await asr.close!();
    expect(await asr.measure(samplesOf(short))).toEqual([outcomes[0]]);
    expect(asr).toMatchObject({ provides: ["asrText", "wordTimes"], costly: { batchSize: 16, cacheable: true } });
  });

  test("a detected language that is not the target's is flagged", async () => {
    const asr = transcription({
      model: writeWhisper(folderWith()),
      targetLang: "de",
      detectLanguage: true,
      threads: 1,
    });
    onTestFinished(() => asr.close!());
    expect(await asr.measure(samplesOf(short))).toMatchObject([{ warnings: [{}, { code: "other-language" }] }]);
  });

  test("the signature has every setting that moves a transcript, and no other", async () => {
    const folder = folderWith();
    const base = { model: writeWhisper(folder), targetLang: "sv" };
    const sign = (change: TranscriptionOptions) => transcription({ ...base, ...change }).signature();
    const changes = [
      {},
      { targetLang: "de" },
      { detectLanguage: true },
      { wordTimes: true },
      { precision: "int8" as const },
      { routes: { swe: writeWhisper(folder, "v3") } },
    ];
    expect(new Set(await Promise.all(changes.map(sign))).size).toBe(changes.length);
    expect(await sign({ targetLang: "Swedish", threads: 1, routes: { ja: "large" } })).toBe(await sign({}));
  });

  test("a backend's own language overrides the call's, and a failed clip is an empty string", async () => {
    const backend = new WhisperASRBackend({ model: writeWhisper(folderWith()), language: "de", threads: 1 });
    onTestFinished(() => backend.cleanup());
    const [told] = await backend.transcribe([short], "de");
    expect(await backend.transcribe([short, "absent.wav"], "dz")).toEqual([told, ""]);
  });
});

describe("with a user's backend", () => {
  test("it hears each clip that exists once, with the language as it was written", async () => {
    const backend = new Parrot();
    const asr = transcription({ backend, targetLang: "zh-TW" });
    expect(await asr.measure(samplesOf(ENGLISH, "absent.wav", CHINESE, ENGLISH))).toMatchObject([
      { stats: { asrText: "hello" } },
      { skipped: "missing-audio" },
      { stats: { asrText: "" }, warnings: [{ code: "empty-transcript" }] },
      { stats: { asrText: "hello" } },
    ]);
    expect(backend.calls).toEqual([[[ENGLISH, CHINESE], "zh-TW"]]);
  });

  test("it is cached only under a stated identity", async () => {
    const transcribe = () => [];
    expect(transcription({ backend: { transcribe, backendId: "mine" } }).costly!.cacheable).toBe(false);
    const stated = transcription({ backend: { transcribe, cacheIdentity: "mine-2" } });
    expect(stated.costly!.cacheable).toBe(true);
    expect(await stated.signature()).toContain("mine-2");
  });

  test.for([[["one"]], [["one", "two", "three"]], [["one", null]], ["ab"]])(
    "%j for two clips is an error",
    async ([texts]) => {
      const asr = transcription({ backend: { transcribe: () => texts as string[] } });
      await expect(asr.measure(samplesOf(ENGLISH, CHINESE))).rejects.toThrow("for 2 clips");
    },
  );

  test("what cannot work is refused", async () => {
    expect(() => transcription({ backend: new Parrot(), model: "tiny" })).toThrow("Give one of them");
    expect(() => transcription({ backend: "tiny" as never })).toThrow("no transcribe()");
    await expect(transcription({ backend: new Parrot(), wordTimes: true }).check!()).rejects.toThrow("no word times");
  });
});

describe("a router", () => {
  test("normalises keys and look-ups, and keeps Cantonese apart", () => {
    const [chinese, swedish, other] = [new Parrot(), new Parrot(), new Parrot()];
    const router = new ASRRouter({ cmn: chinese, sv: swedish, DEFAULT: other });
    const routes = ["zh-Hant", "swe", "yue", undefined].map((code) =>
      [chinese, swedish, other].indexOf(router.resolve(code)!),
    );
    expect(routes).toEqual([0, 1, 2, 2]);
    expect(new ASRRouter({ zh: chinese }).resolve("yue")).toBeUndefined();
  });

  test("transcribes by the route, and cleans each backend up once", async () => {
    const shared = new Parrot();
    const router = new ASRRouter({ ja: shared, ko: shared });
    expect(await router.transcribe([ENGLISH], "jpn")).toEqual([" hello\n"]);
    await expect(router.transcribe([ENGLISH], "de")).rejects.toThrow("no route");
    await router.cleanup();
    expect(shared.cleanups).toBe(1);
  });

  test("refuses an empty key, a value that cannot transcribe, and two routes for a language", () => {
    expect(() => new ASRRouter({ " ": new Parrot() })).toThrow("no language");
    expect(() => new ASRRouter({ de: {} as Parrot })).toThrow("no transcribe()");
    expect(() => new ASRRouter({ "zh-CN": new Parrot(), "zh-TW": new Parrot() })).toThrow("Two routes");
  });
});

describe("a Whisper backend", () => {
  test("transcribes with the model that a subclass's loadModel gives", async () => {
    const transcript = { text: "mine", language: "en", segments: [], silent: false, warnings: [] };
    class Preloaded extends WhisperASRBackend {
      override loadModel = async () => ({ transcribeAll: async () => [transcript] }) as unknown as Whisper;
    }
    expect(await new Preloaded().transcribe([ENGLISH], "en")).toEqual(["mine"]);
  });

  test("does not take a context's other members for options", async () => {
    const backend = new WhisperASRBackend({ model: writeWhisper(folderWith()), threads: 1 });
    const silence = { samples: new Float32Array(16_000), sampleRate: 16_000 };
    const context = { onProgress() {}, jobId: 7 };
    expect(await backend.transcribe([silence], "en", context).finally(() => backend.cleanup())).toEqual([""]);
  });

  test("leaves no model open when it is cleaned up during a call", async () => {
    const backend = new WhisperASRBackend({ model: writeWhisper(folderWith()), threads: 1 });
    await backend.loadModel();
    const order: string[] = [];
    const silence = { samples: new Float32Array(16_000), sampleRate: 16_000 };
    await Promise.all([
      backend.transcribe([silence]).then(() => order.push("transcribed")),
      backend.cleanup().then(() => order.push("closed")),
    ]);
    expect(order).toEqual(["transcribed", "closed"]);
  });
});
