import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AgentPipeline, type AgentStates, GenericAgent, ReadAction, WriteAction } from "@openstbench/streaming";
import { expect, test } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { LatencyEvaluator, type LatencyEvaluatorOptions, type LatencyRunInputs } from "./latency.ts";

const START = "First_Audio_Delay_(StartOffset_ms)";
const ATD = "Overall_Translation_Delay_(ATD_ms)";
const CUSTOM_ATD = "End_Action_Delay_(CustomATD_ms)";

type Script = readonly (readonly [delayMs: number, content: WriteAction["content"] | Error])[];

/** Follows one script per sample: each content once that much source has been heard. */
class Scripted extends GenericAgent {
  readonly #scripts: Script[];
  #left: Script[number][] = [];

  constructor(...scripts: Script[]) {
    super();
    this.#scripts = scripts;
  }

  override async reset() {
    await super.reset();
    this.#left = [...this.#scripts.shift()!];
  }

  policy({ source }: AgentStates) {
    if (this.#left.length === 0) return new WriteAction("", true);
    if (source.length / 16 < this.#left[0]![0]) return new ReadAction();
    const [, content] = this.#left.shift()!;
    if (content instanceof Error) throw content;
    return new WriteAction(content, false);
  }
}

const silence = (ms: number) => ({ samples: new Float32Array(ms * 16), sampleRate: 16000 });

async function recorded(options: LatencyEvaluatorOptions, lengthsMs: number[], more: Partial<LatencyRunInputs> = {}) {
  const evaluator = new LatencyEvaluator({ clock: "virtual", ...options });
  const outputDir = more.outputDir ?? folderWith();
  const instances = await evaluator.run({ sourceFiles: lengthsMs.map(silence), outputDir, ...more });
  return { evaluator, instances, outputDir };
}

const TEXT: Script = [
  [1000, "a b"],
  [2000, "c"],
  [3000, "d e"],
];
const SPEECH: Script = [600, 400, 500].map((ms, i) => [i === 0 ? 1000 : 2000, silence(ms).samples]);

// The expected figures are those that OpenSTBench 1.3.0's scorers give for these delays and durations.
test("text output is scored under the original's keys", async () => {
  const { evaluator, instances } = await recorded({ agent: new Scripted(TEXT) }, [3000]);
  expect(instances).toMatchObject([{ prediction: "a b c d e", delays: [1000, 1000, 2000, 3000, 3000], durations: [] }]);
  const rtf = { "Real_Time_Factor_(RTF)": expect.any(Number) };
  expect(await evaluator.computeLatency()).toEqual({ [START]: 1000, [ATD]: 1180, [CUSTOM_ATD]: 1180, ...rtf });
});

test("so is speech output", async () => {
  const { evaluator, instances, outputDir } = await recorded({ agent: new Scripted(SPEECH) }, [2000], { task: "s2s" });
  expect(instances).toMatchObject([{ prediction: join(outputDir, "wavs", "0_pred.wav"), durations: [600, 400, 500] }]);
  expect(await evaluator.computeLatency()).toMatchObject({ [START]: 1000, [ATD]: 1320, [CUSTOM_ATD]: 780 });
});

test("the computation-aware values stand beside the plain ones, with the cost of computing", async () => {
  const { evaluator, instances } = await recorded({ agent: new Scripted(TEXT) }, [3000]);
  const result = await evaluator.computeLatency({ computationAware: true, showAllMetrics: true });
  const aware = instances[0]!.elapsed[0];
  expect(result[START]).toBe(aware);
  expect(result.detailed_all_metrics).toMatchObject({ StartOffset: 1000, StartOffset_CA: aware, ATD: 1180 });
  expect(result.detailed_all_metrics?.ComputeRTF).toBeLessThan(result["Real_Time_Factor_(RTF)"]!);
});

test("an agent that emits nothing or raises is left out and counted, not given an offset of 0", async () => {
  const agent = new Scripted([[500, "word"]], [], [[100, new Error("no luck")]]);
  const { evaluator, instances } = await recorded({ agent }, [1000, 1000, 1000]);
  expect(instances[2]?.error).toMatch(/no luck/);
  const result = await evaluator.computeLatency({ showAllMetrics: true });
  expect(result).toMatchObject({ [START]: 500, [`${START}_coverage`]: 1 / 3 });
  expect(result.detailed_metric_diagnostics?.ATD).toEqual({
    evaluated_instances: 1,
    skipped_instances: 2,
    skipped_instance_ids_by_reason: { "empty-output": [1], "agent-error": [2] },
  });
});

test("an agent that never finishes has no value, with the reason", async () => {
  const { evaluator } = await recorded({ agent: new Scripted([[9999, "late"]]), timeLimitMs: 100 }, [20]);
  const result = await evaluator.computeLatency();
  expect(result[START]).toBeNull();
  expect(result.warnings?.join()).toMatch(/had not finished/);
});

test("fewer references than sources are an error", async () => {
  await expect(recorded({ agent: new Scripted(TEXT) }, [20, 20], { refFiles: ["one"] })).rejects.toMatchObject({
    name: "InputError",
  });
});

test("a pipeline works", async () => {
  class Shouter extends GenericAgent<string> {
    policy({ source, sourceFinished }: AgentStates<string>) {
      if (source.length > 0) return new WriteAction(source.shift()!.toUpperCase(), false);
      return sourceFinished ? new WriteAction("", true) : new ReadAction();
    }
  }
  const { instances } = await recorded({ agent: new AgentPipeline([new Scripted(TEXT), new Shouter()]) }, [3000]);
  expect(instances).toMatchObject([{ prediction: "A B C D E", delays: [1000, 1000, 2000, 3000, 3000] }]);
});

test("the unit char counts characters", async () => {
  const { instances } = await recorded({ agent: new Scripted([[100, "今天下雨"]]), latencyUnit: "char" }, [200]);
  expect(instances[0]?.delays).toEqual([100, 100, 100, 100]);
});

test("an earlier run's speech is not taken for a silent sample's", async () => {
  const { outputDir } = await recorded({ agent: new Scripted(SPEECH) }, [2000], { task: "s2s" });
  const { instances } = await recorded({ agent: new Scripted([]) }, [2000], { task: "s2s", outputDir });
  expect(instances[0]?.prediction).toBe("");
  expect(existsSync(join(outputDir, "wavs", "0_pred.wav"))).toBe(false);
});

test("a recogniser that gives no word times costs only the SpeechAlign forms", async () => {
  const asrBackend = { transcribe: () => ["hello"] };
  const { evaluator } = await recorded({ agent: new Scripted(SPEECH), asrBackend }, [2000], { task: "s2s" });
  const result = await evaluator.computeLatency({ showAllMetrics: true });
  expect(result).toMatchObject({ [ATD]: 1320, warnings: [expect.stringMatching(/SpeechAlign forms are left out/)] });
});

test("a plot has each word at its own time, as text", async () => {
  const script: Script = [
    [100, "<b>"],
    [200, "last"],
  ];
  const { outputDir } = await recorded({ agent: new Scripted(script, []) }, [200, 200], { visualize: true });
  expect(readdirSync(join(outputDir, "visual"))).toEqual(["0.svg"]);
  const svg = readFileSync(join(outputDir, "visual", "0.svg"), "utf8");
  const dots = [...svg.matchAll(/<circle cx="([\d.]+)"/g)].map(([, x]) => x);
  const labels = [...svg.matchAll(/<text x="([\d.]+)"[^>]* dx="7"[^>]*>([^<]*)/g)].map(([, x, word]) => [x, word]);
  expect(labels).toEqual([
    [dots[0], "&#60;b&#62;"],
    [dots[1], "last"],
  ]);
});
