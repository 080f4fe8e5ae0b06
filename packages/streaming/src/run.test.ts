import { describe, expect, test } from "vitest";
import { block, Counter } from "../test/agents.ts";
import { outcomesOf, sourcesOf, tone } from "../test/audio.ts";
import {
  type AgentOutput,
  AgentPipeline,
  type AgentStates,
  type AnyAgent,
  fromPcm16,
  GenericAgent,
  ReadAction,
  type RunAgentOptions,
  runAgent,
  SpeechSegment,
  type StreamingAgent,
  TextSegment,
  toPcm16,
  WriteAction,
} from "./index.ts";

async function runOne(agent: AnyAgent, options: RunAgentOptions = {}, audio = tone(250)) {
  return (await runAgent(agent, sourcesOf({ a: audio }), { clock: "virtual", ...options })).samples[0]!;
}

/** Gives one output after each chunk. */
const saying = (...outputs: AgentOutput[]): StreamingAgent =>
  async function* (audio) {
    for await (const _ of audio) yield outputs.shift() ?? "";
  };

const withPolicy = <Input extends number | string = number>(policy: GenericAgent<Input>["policy"]) =>
  new (class extends GenericAgent<Input> {
    policy = policy;
  })();

describe("feeding", () => {
  test("a word's delay is the source handed over when it came out", async () => {
    const { hypothesis, trace } = await runOne(new Counter());
    expect(hypothesis).toBe("w1 w2 end");
    expect(trace).toMatchObject({ sourceLength: 250, clock: "wall", output: { delays: [100, 200, 250] } });
  });

  test("on the virtual clock an agent says all it can before the next chunk", async () => {
    const { trace } = await runOne(new Counter(50), { segmentMs: 125 });
    expect(trace?.output.delays).toEqual([125, 125, 250, 250, 250, 250]);
  });

  test("a chunk's sample count is rounded up, and the last delay is exactly the source's length", async () => {
    const lengths: number[] = [];
    const agent: StreamingAgent = async function* (audio) {
      for await (const { samples } of audio) lengths.push(samples.length);
      yield "end";
    };
    const { trace } = await runOne(agent, {}, { samples: new Float32Array(500), sampleRate: 11025 });
    expect(lengths).toEqual([221, 221, 58]);
    expect(trace?.output.delays).toEqual([trace?.sourceLength]);
  });

  test.for(["real", "virtual"] as const)("on the %s clock nothing is heard before it is spoken", async (clock) => {
    const { trace } = await runOne(new Counter(), { clock });
    expect(trace?.output.delays).toHaveLength(3);
    for (const [i, delay] of trace!.output.delays.entries()) {
      expect(trace!.output.elapsedMs![i]).toBeGreaterThanOrEqual(delay);
    }
  });

  test.for(["real", "virtual"] as const)("the %s clock runs on while the thread is blocked", async (clock) => {
    const agent: StreamingAgent = async function* (audio) {
      for await (const _ of audio) {
        block(150);
        yield "word";
      }
    };
    const { trace } = await runOne(agent, { clock, segmentMs: 100 }, tone(200));
    expect(trace?.output.delays).toEqual([100, 200]);
    expect(trace?.output.elapsedMs?.[1]).toBeGreaterThanOrEqual(399);
    expect(trace?.computeMs).toBeGreaterThanOrEqual(299);
  });

  test("an agent that answers in the background has no computing time, and needs the real clock", async () => {
    const agent: StreamingAgent = async function* (audio) {
      const feeding = (async () => {
        for await (const _ of audio);
      })().catch(() => {});
      yield "early";
      await feeding;
    };
    expect((await runOne(agent, { clock: "real" })).trace).not.toHaveProperty("computeMs");
    expect((await runOne(agent)).absent?.trace?.reason).toMatch(/Use the real clock/);
  });

  test("the source is resampled on request", async () => {
    const agent = withPolicy((states) =>
      states.sourceFinished
        ? new WriteAction(`${states.sourceSampleRate} ${states.source.length}`, true)
        : new ReadAction(),
    );
    expect((await runOne(agent, { sampleRate: 8000 })).hypothesis).toBe("8000 2000");
  });

  test("samples run side by side, and come back in order", async () => {
    let started = 0;
    const agent: StreamingAgent = async function* (audio, { id }) {
      started++;
      for await (const _ of audio);
      while (started < 3) await new Promise(setImmediate);
      yield id;
    };
    const sources = sourcesOf({ a: tone(900), b: tone(20), c: tone(300) });
    const { samples } = await runAgent(agent, sources, { clock: "virtual", concurrency: 3 });
    expect(outcomesOf(samples)).toEqual(["a", "b", "c"]);
  });
});

describe("outputs", () => {
  test.for([
    { options: {}, words: ["今天", "下雨"], text: "今天 下雨" },
    { options: { unit: "auto", targetLang: "zh" }, words: ["今天", "下雨", "。"], text: "今天下雨。" },
    { options: { unit: "auto", targetLang: "ko" }, words: ["비가", "온다"], text: "비가 온다" },
    { options: {}, words: [" a ", " ", "b"], text: "a b" },
  ] as const)("emissions join as $text", async ({ options, words, text }) => {
    expect((await runOne(saying(...words), options)).hypothesis).toBe(text);
  });

  test("an interim result erases what follows its first change", async () => {
    const { hypothesis, trace } = await runOne(saying({ replace: "the cat" }, { replace: "the dog sleeps" }));
    expect(hypothesis).toBe("the dog sleeps");
    expect(trace?.erasures).toEqual([{ text: "cat", delay: 40 }]);
  });

  test("an erasure counts code points", async () => {
    expect((await runOne(saying({ append: "a𠮷" }, { erase: "𠮷", append: "b" }))).hypothesis).toBe("ab");
  });

  test("a transcript that comes as deltas is appended as it is", async () => {
    const agent = saying(...["Gu", "ten Mor", "gen"].map((append) => ({ audio: tone(100), append })));
    expect((await runOne(agent, { task: "s2s" })).hypothesis).toBe("Guten Morgen");
  });

  test("speech is joined at the last piece's rate, and keeps its durations and transcript", async () => {
    const agent = saying({ audio: tone(600, 0.1, 8000), transcript: "good" }, { audio: tone(400, 0.1, 24000) }, "day");
    const { trace, targetAudio, hypothesis } = await runOne(agent, { task: "s2s" });
    expect(trace?.output).toMatchObject({ kind: "speech", delays: [20, 40], durationsMs: [600, 400] });
    expect(targetAudio).toMatchObject({ sampleRate: 24000, samples: { length: 24000 } });
    expect(hypothesis).toBe("good day");
  });

  test("model time adds up from both ways of reporting it, without negatives", async () => {
    const agent = withPolicy(() => {
      agent.recordModelInferenceTime(0.25);
      agent.recordModelInferenceTime(-1);
      return new WriteAction(new TextSegment({ content: "a", config: { modelInferenceTime: 0.5 } }), true);
    });
    expect((await runOne(agent)).trace?.modelMs).toBe(750);
    expect((await runOne(new Counter())).trace).not.toHaveProperty("modelMs");
  });

  test("a pipeline passes every word, and the end, down to its last stage", async () => {
    const speaker = withPolicy<string>((states: AgentStates<string>) => {
      const word = states.source.shift();
      if (word === undefined) return states.sourceFinished ? new WriteAction("", true) : new ReadAction();
      const config = { transcript: word, modelInferenceTime: 1 };
      return new WriteAction(new SpeechSegment({ content: tone(50).samples, config }), { finished: false });
    });
    const sources = sourcesOf({ a: tone(250), b: tone(100) });
    const options = { clock: "virtual", task: "s2s" } as const;
    const { samples } = await runAgent(new AgentPipeline([new Counter(), speaker]), sources, options);
    expect(outcomesOf(samples)).toEqual(["w1 w2 end", "w1 end"]);
    expect(samples[0]?.trace).toMatchObject({ modelMs: 3000, output: { delays: [100, 200, 250] } });
  });
});

describe("a failure costs its own sample only", () => {
  const faults: [string, () => unknown, string][] = [
    ["throws", () => JSON.parse("{"), "agent-error"],
    ["never finishes", () => new ReadAction(), "time-limit"],
    ["never settles", () => new Promise(() => {}), "time-limit"],
    [
      "loops for ever",
      () => {
        for (;;);
      },
      "time-limit",
    ],
    ["returns nothing", () => undefined, "bad-output"],
    ["writes a number", () => new WriteAction(7 as never, true), "bad-output"],
    ["speaks in a text task", () => new WriteAction([0.1], true), "bad-output"],
    ["emits nothing", () => new WriteAction("", true), ""],
  ];

  test.for(faults)("an agent that %s", async ([, fault, outcome]) => {
    const agent = withPolicy(({ source }) => {
      if (source.length === 0) return new ReadAction();
      return source[0]! < 0 ? (fault() as ReadAction) : new WriteAction("fine", true);
    });
    const sources = sourcesOf({ a: tone(20), b: tone(20, -1), c: tone(20) });
    const { samples } = await runAgent(agent, sources, { clock: "virtual", timeLimitMs: 2000 });
    expect(outcomesOf(samples)).toEqual(["fine", outcome, "fine"]);
  });

  test("an agent that writes without end", async () => {
    const agent: StreamingAgent = async function* () {
      for (;;) yield "again";
    };
    expect((await runOne(agent)).absent?.trace?.reason).toMatch(/writes without end/);
  });

  test.for([
    { audio: { samples: Float32Array.of(Number.NaN), sampleRate: 16000 } },
    { audio: { samples: Float32Array.of(0), sampleRate: -1 } },
    { audio: { samples: Float32Array.of(9000, -9000), sampleRate: 16000 } },
    "only text",
  ])("unusable speech: %o", async (output) => {
    expect(outcomesOf([await runOne(saying(output), { task: "s2s" })])).toEqual(["bad-output"]);
  });

  test("a source that is no audio", async () => {
    const sources = sourcesOf({ a: new Uint8Array(64), b: tone(20) });
    const { samples } = await runAgent(new Counter(), sources, { clock: "virtual" });
    expect(outcomesOf(samples)).toEqual(["undecodable-audio", "end"]);
  });
});

test.for<[AnyAgent, RunAgentOptions, RegExp]>([
  [new Counter(), { segmentMs: 0 }, /segment size is 0/],
  [new Counter(), { task: "t2t" as never }, /Choose from s2t, s2s/],
  [new Counter(), { concurrency: 2 }, /one sample at a time/],
  [Counter as never, {}, /is not an agent/],
])("a setting that cannot work is refused: %#", async ([agent, options, message]) => {
  await expect(runOne(agent, options)).rejects.toThrow(message);
});

test("fromPcm16 undoes toPcm16 for every 16-bit value, wherever the bytes lie, and refuses half a sample", () => {
  const bytes = Buffer.alloc(1 + 2 * 65_536).subarray(1);
  for (let i = 0; i < 65_536; i++) bytes.writeInt16LE(i - 32_768, 2 * i);
  const samples = fromPcm16(bytes);
  expect([samples[0], samples[32_768], samples[49_152]]).toEqual([-1, 0, 0.5]);
  expect(toPcm16(samples).equals(bytes)).toBe(true);
  expect(() => fromPcm16(bytes.subarray(1))).toThrow(/even number of bytes/);
});
