// Real time against loopback mocks. A time is bounded from above only by a pause of seconds that it must not hold.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { inspect } from "node:util";
import type { SpeechOutput, TextOutput } from "@openstbench/core";
import { type RunAgentOptions, runAgent } from "@openstbench/streaming";
import { isSystemStopped } from "@openstbench/streaming/internal";
import { describe, type TestContext, test } from "vitest";
import { type Behaviour, mockService, type Step, tonePcm } from "../../../tooling/testing/mock-service.ts";
import { type ServiceAgentOptions, serviceAgent } from "./index.ts";

const KEY = "sk-mock/4fA9+zQ7bX2mK8wL5nR1tY6u";
// Not a name by which any secret of the environment would be masked anyway.
process.env.MOCK_PASS = KEY;

const SOURCE_MS = 600;
/** For what must happen before the source ends, however busy the machine is. */
const LONG_SOURCE_MS = 5000;

function clips(count: number, ms: number) {
  const audio = { samples: new Float32Array(ms * 8).fill(0.25), sampleRate: 8000 };
  return Array.from({ length: count }, (_, index) => ({ id: `${index}`, audio }));
}

const OPENAI = { service: "openai" } as const;
const QWEN = { service: "qwen" } as const;
const QWEN_38 = { service: "qwen", model: "qwen3.8-livetranslate-flash-realtime" } as const;
const GEMINI = { service: "gemini" } as const;

async function against(context: TestContext, options: ServiceAgentOptions, behaviour?: Behaviour | Behaviour[]) {
  const mock = await mockService(options.service, behaviour);
  context.onTestFinished(mock.close);
  const agent = serviceAgent({ ...options, url: mock.url + (options.url ?? ""), keyVariable: "MOCK_PASS" });
  const runAll = (count: number, more?: RunAgentOptions, sourceMs = SOURCE_MS) =>
    runAgent(agent, clips(count, sourceMs), { task: "s2s", targetLang: "de", ...more });
  const run = async (more?: RunAgentOptions, sourceMs?: number) => {
    const sample = (await runAll(1, more, sourceMs)).samples[0]!;
    const output = sample.trace?.output;
    return { ...sample, failure: sample.absent?.trace, speech: output as SpeechOutput, text: output as TextOutput };
  };
  return { sessions: mock.sessions, run, runAll };
}

function folderFor({ onTestFinished }: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "openstbench-services-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const storedIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
    .join();

// `describe.concurrent.for` would run them one after another.
describe.concurrent.each([
  { name: "OpenAI", options: OPENAI, chunkMs: 200 },
  { name: "Qwen 3", options: QWEN, chunkMs: 100 },
  { name: "Qwen 3.8", options: QWEN_38, chunkMs: 100 },
  { name: "Gemini", options: GEMINI, chunkMs: 100 },
])("$name", ({ options, chunkMs }) => {
  test("is fed at its own rate and chunk size, speaks, and is hung up on", async (context) => {
    const { expect } = context;
    const { run, sessions } = await against(context, options, { key: KEY });
    const { hypothesis, speech, trace, targetAudio } = await run();
    expect(sessions.map(({ chunksMs }) => chunksMs)).toEqual([Array(SOURCE_MS / chunkMs).fill(chunkMs)]);
    expect(hypothesis).toBe("Guten Tag");
    expect(speech.durationsMs).toEqual([200, 300]);
    expect(targetAudio).toMatchObject({ sampleRate: 24_000, samples: { length: 12_000 } });
    expect(speech.delays[0]).toBeGreaterThanOrEqual(200);
    expect(speech.delays[1]).toBe(SOURCE_MS);
    // No chunk is sent before it has been spoken.
    for (const [i, delay] of speech.delays.entries()) expect(speech.elapsedMs![i]).toBeGreaterThanOrEqual(delay);
    expect(trace).not.toHaveProperty("computeMs");
    expect(await sessions[0]!.closed).toBe(1000);
    expect(sessions[0]!.url.href).not.toContain("key");
  });

  test("gives text with the time at which it came, in the user's own chunks", async (context) => {
    const steps: Step[] = [
      { after: 200, text: "Guten", speechMs: 100 },
      { after: "end", pauseMs: 400, text: " Tag" },
    ];
    const { run, sessions } = await against(context, options, { steps, silentFrames: true });
    const { text, targetAudio } = await run({ task: "s2t", segmentMs: 20 });
    context.expect(sessions[0]!.chunksMs).toEqual(Array(SOURCE_MS / 20).fill(20));
    context.expect([text.texts, text.delays[1], targetAudio]).toEqual([["Guten", " Tag"], SOURCE_MS, undefined]);
    context.expect(text.elapsedMs![1]).toBeGreaterThan(SOURCE_MS + 390);
  });

  test("is tried again after a rate limit and a hang-up, and nothing of those attempts is kept", async (context) => {
    const { run, sessions } = await against(context, options, [
      { status: 429, retryAfter: "0.05" },
      {
        steps: [
          { after: 200, text: "Falsch", speechMs: 700 },
          { pauseMs: 50, hangUp: "drop" },
        ],
      },
      {},
    ]);
    const { hypothesis, speech } = await run();
    context.expect([hypothesis, speech.durationsMs, sessions.length]).toEqual(["Guten Tag", [200, 300], 3]);
  });

  test("loses the sample to an error, which is not tried again", async (context) => {
    const error = { code: "invalid_value", message: `No such voice for ${KEY}` };
    const { run, sessions } = await against(context, options, { steps: [{ after: 200, text: "Guten", error }] });
    const { failure } = await run();
    context.expect(failure?.skipped).toBe("agent-error");
    context.expect(failure?.reason).toContain("invalid_value: No such voice for ***)");
    context.expect(sessions).toHaveLength(1);
  });

  test("is given up when it keeps refusing the key, which is stored nowhere, and the run resumes", async (context) => {
    const { expect } = context;
    const outputDir = folderFor(context);
    const refusing = { key: "another" };
    const url = "?token=gateway%2Fsecret-0123456789";
    const quick = { steps: [{ after: "end", text: "Tag", speechMs: 100 }] } as const;
    const { runAll } = await against(context, { ...options, url }, [quick, refusing, refusing, refusing, quick]);
    const failures: unknown[] = [];
    const error = await runAll(5, { outputDir, onFailure: (_, skip) => failures.push(skip) }).catch((thrown) => thrown);
    expect(isSystemStopped(error)).toBe(true);
    expect(error.message).toMatch(/3 samples in a row.*\*\*\*/);
    expect(failures).toMatchObject([{ skipped: "key-refused" }, { skipped: "key-refused" }]);
    const seen = inspect([error, failures], { showHidden: true, depth: null }) + storedIn(outputDir);
    expect(seen).not.toMatch(/zQ7bX2|secret-0123/);

    const { resumed, samples } = await runAll(5, { outputDir, concurrency: 4 });
    expect([resumed, samples.map(({ hypothesis }) => hypothesis)]).toEqual([1, Array(5).fill("Tag")]);
  });

  test("is hung up on when the run is cancelled", async (context) => {
    const { run, sessions } = await against(context, options, { steps: [{ pauseMs: 60_000 }] });
    const stop = new AbortController();
    const outcome = run({ signal: stop.signal }).catch((error) => error);
    while (!sessions[0]?.chunksMs.length) await setTimeout(20);
    stop.abort("cancelled");
    context.expect([await outcome, await sessions[0].closed]).toEqual(["cancelled", 1000]);
  });
});

describe.concurrent("the clock", () => {
  test("does not run while the session is set up", async (context) => {
    const { speech, trace } = await (await against(context, OPENAI, { setupMs: 6000 })).run();
    context.expect(speech.durationsMs).toEqual([200, 300]);
    context.expect(trace!.wallMs).toBeLessThan(6000);
  });

  test("and the time limit start afresh with each attempt", async (context) => {
    const dropping = { steps: [{ after: "end", pauseMs: 4000, hangUp: "drop" }] } as const;
    const { run } = await against(context, OPENAI, [dropping, dropping, {}]);
    const { hypothesis, trace } = await run({ timeLimitMs: 8000 });
    context.expect(hypothesis).toBe("Guten Tag");
    context.expect(trace!.wallMs).toBeLessThan(8000);
  });

  test("does not wait for ever for a session to be set up", async (context) => {
    const { run, sessions } = await against(context, QWEN, [{ setupMs: 600_000 }, {}]);
    context.expect([(await run()).hypothesis, sessions.length]).toEqual(["Guten Tag", 2]);
  });

  test("ends a session that never finishes, though silence keeps coming", async (context) => {
    const { run, sessions } = await against(context, OPENAI, { silentFrames: true, steps: [{ pauseMs: 60_000 }] });
    context.expect((await run({ timeLimitMs: 4000 })).failure?.skipped).toBe("time-limit");
    context.expect([sessions.length, await sessions[0]!.closed]).toEqual([1, 1000]);
  });
});

describe.concurrent("Gemini's quiet wait", () => {
  test("is in no figure, nor is the silence that comes during it", async (context) => {
    const { speech, trace, targetAudio } = await (await against(context, GEMINI, { silentFrames: true })).run();
    const keptMs = speech.durationsMs.reduce((sum, ms) => sum + ms);
    context.expect(speech.durationsMs.at(-1)).toBe(300);
    context.expect(speech.durationsMs).toContain(100);
    context.expect(targetAudio).toMatchObject({ samples: { length: keptMs * 24 } });
    context.expect(trace!.wallMs).toBe(speech.elapsedMs!.at(-1));
  });

  test("outlasts a first output that is later than the shortest wait, and one that is as late again", async (context) => {
    const steps: Step[] = [
      { after: "end", pauseMs: 6000, text: "Guten", speechMs: 200 },
      { pauseMs: 6000, text: " Tag", speechMs: 300, hangUp: { code: 1000 } },
    ];
    const { hypothesis, speech } = await (await against(context, GEMINI, { steps, silentFrames: true })).run();
    context.expect([hypothesis, speech.durationsMs.at(-1)]).toEqual(["Guten Tag", 300]);
    context.expect(speech.elapsedMs!.at(-1)).toBeGreaterThan(12_000);
  });

  test("outlasts a transcript that comes long after its speech, and does not count it", async (context) => {
    const steps: Step[] = [
      { after: "end", speechMs: 200 },
      { pauseMs: 6000, text: "Tag", hangUp: { code: 1000 } },
    ];
    const { hypothesis, speech, trace } = await (await against(context, GEMINI, { steps })).run();
    context.expect([hypothesis, trace!.wallMs]).toEqual(["Tag", speech.elapsedMs![0]]);
  });

  test.for<[string, Step]>([
    ["before the source has ended", { hangUp: { code: 1000 } }],
    ["after goAway", { after: "end", text: "Gu", raw: { goAway: { timeLeft: "0s" } }, hangUp: { code: 1000 } }],
    ["for a quota", { after: "end", text: "Gu", hangUp: { code: 1011, reason: "Resource has been exhausted" } }],
  ])("is not ended by a hang-up %s, which is tried again", async ([, step], context) => {
    const { run, sessions } = await against(context, GEMINI, [{ steps: [step] }, {}]);
    context.expect([(await run({}, LONG_SOURCE_MS)).hypothesis, sessions.length]).toEqual(["Guten Tag", 2]);
  });
});

describe.concurrent("Qwen", () => {
  test("shows its tentative tail, and erases it when it changes", async (context) => {
    const steps: Step[] = [
      { text: "Guten", tentative: " Morgen" },
      { after: "end", text: " Tag", tentative: "," },
      { text: ", Welt" },
    ];
    const { text, trace } = await (await against(context, QWEN, { steps })).run({ task: "s2t" });
    context.expect(text.texts).toEqual(["Guten ", "Tag,", " Welt"]);
    context.expect(trace!.erasures).toEqual([{ text: "Morgen", delay: SOURCE_MS }]);
  });

  test.for([
    [QWEN, "de", "Hallo.", "Tschüs.", "Hallo. Tschüs."],
    [QWEN_38, "zh", "你好。", "再见。", "你好。再见。"],
  ] as const)("joins its responses: %o into %s", async ([options, targetLang, first, second, whole], context) => {
    const steps: Step[] = [
      { text: first, endResponse: "completed" },
      { after: "end", text: second },
    ];
    const { hypothesis, trace } = await (await against(context, options, { steps })).run({ task: "s2t", targetLang });
    context.expect([hypothesis, trace!.erasures]).toEqual([whole, []]);
  });

  const translation = { language: "zh" };
  test.for([
    [
      QWEN,
      {
        modalities: ["text", "audio"],
        voice: "Cherry",
        input_audio_transcription: { model: "qwen3-asr-flash-realtime", language: "en" },
      },
    ],
    [
      QWEN_38,
      {
        output_modalities: ["text", "audio"],
        audio: { output: { voice: "Cherry" } },
        input_audio_transcription: { language: "en" },
      },
    ],
  ] as const)("is told the voice and the languages in its dialect: %o", async ([options, session], context) => {
    const { run, sessions } = await against(context, { ...options, voice: "Cherry" });
    await run({ sourceLang: "English", targetLang: "cmn" });
    context.expect(sessions[0]!.messages[0]).toHaveProperty("session", { ...session, translation });
  });

  test("is tried again when it reports a rate limit within the session", async (context) => {
    const error = { code: "Throttling.RateQuota", message: "Requests rate limit exceeded" };
    const { run } = await against(context, QWEN, [{ steps: [{ error }] }, {}]);
    context.expect((await run()).hypothesis).toBe("Guten Tag");
  });
});

describe.concurrent("output", () => {
  test("keeps silent frames as they were sent, for scoring to tell from speech", async (context) => {
    const steps: Step[] = [{ silenceMs: 400 }, { after: "end", speechMs: 300, silenceMs: 200 }];
    const { speech, hypothesis } = await (await against(context, OPENAI, { steps })).run();
    context.expect([speech.durationsMs, hypothesis]).toEqual([[400, 300, 200], undefined]);
  });

  test("may split a sample between two messages", async (context) => {
    const pcm = tonePcm(100);
    const steps: Step[] = [{ pcm: pcm.subarray(0, 1001) }, { pcm: pcm.subarray(1001) }];
    const { targetAudio } = await (await against(context, OPENAI, { steps })).run();
    const samples = Float32Array.from({ length: 2400 }, (_, i) => pcm.readInt16LE(2 * i) / 32768);
    context.expect(targetAudio).toEqual({ samples, sampleRate: 24_000 });
  });

  test("that is declared done before the source has ended is tried again", async (context) => {
    const { run } = await against(context, OPENAI, [{ steps: [{ text: "Gu", raw: { type: "session.closed" } }] }, {}]);
    context.expect((await run({}, LONG_SOURCE_MS)).hypothesis).toBe("Guten Tag");
  });

  const audio = (fields: object) => ({ raw: { type: "session.output_audio.delta", ...fields } });
  test.for<[string, ServiceAgentOptions, Step[], string]>([
    ["text and no speech", OPENAI, [{ text: "Tag" }], "bad-output"],
    ["odd number of bytes", OPENAI, [{ pcm: new Uint8Array(101) }], "bad-output"],
    ["not base64", OPENAI, [audio({ delta: "<html>" })], "bad-output"],
    ['no text at "delta"', OPENAI, [audio({ delta: 7 })], "bad-output"],
    ["not mono", OPENAI, [audio({ delta: "AAAAAA==", channels: 2 })], "agent-error"],
    ["other than JSON: <p>***", OPENAI, [{ raw: `<p>${KEY}` }], "bad-output"],
    ["writes without end", OPENAI, Array(30).fill({ text: "la ".repeat(300) }), "bad-output"],
    ["holds the key", OPENAI, [{ text: KEY.slice(0, 9), speechMs: 100 }, { text: KEY.slice(9) }], "bad-output"],
    ["a response is incomplete", QWEN, [{ text: "Gu", speechMs: 100, endResponse: "incomplete" }], "agent-error"],
  ])("loses the sample: %s", async ([words, options, steps, skipped], context) => {
    const { failure } = await (await against(context, options, { steps })).run();
    context.expect(failure).toEqual({ skipped, reason: context.expect.stringContaining(words) });
  });
});

test.concurrent("a rate limit that does not pass costs the sample after five attempts", async (context) => {
  const { run, sessions } = await against(context, OPENAI, { status: 429, retryAfter: "0.01" });
  context.expect([(await run()).failure?.skipped, sessions.length]).toEqual(["rate-limited", 5]);
});
