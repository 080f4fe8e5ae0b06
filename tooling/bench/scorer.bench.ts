// What a warm scorer adds to a full-size COMET stand-in, whose speed is that of the real weights.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Run } from "@openstbench/core";
import type { TranslationSegment } from "@openstbench/runtime";
import { openScorer } from "openstbench";
import { CLI } from "../paths.ts";
import { savedByTorch } from "../testing/saved-by-torch.ts";
import { type Benchmark, median, type Row, timeCall } from "./harness.ts";
import { jobOf } from "./neural.ts";

const SINGLE_CALLS = 60;
const TOGETHER = 32;
const ROUNDS = 5;
const MANY_CALLS = 10_000;

type Call = (samples: readonly TranslationSegment[]) => Promise<Run>;

/**
 * A plugin that is COMET itself, and notes the time of each batch where the model runs. A second run of the same text
 * would find its embedding, and one of another text varies by more than the few milliseconds in question.
 */
function writeTimedComet(folder: string): string {
  const comet = createRequire(import.meta.url).resolve("@openstbench/comet/definitions");
  const plugin = `import { writeFileSync } from "node:fs";
    import { definitions } from ${JSON.stringify(comet)};
    export const timed = { ...definitions[0], id: "timed", reserved: false, aliases: [], async make(settings) {
      const metric = await definitions[0].make(settings);
      return { ...metric, id: "timed", async measure(samples, context) {
        const startMs = performance.now();
        const outcomes = await metric.measure(samples, context);
        writeFileSync(${JSON.stringify(join(folder, "ms"))}, String(performance.now() - startMs));
        return outcomes;
      } };
    } };`;
  writeFileSync(join(folder, "timed.mjs"), plugin);
  return join(folder, "timed.mjs");
}

const scoresIn = ({ samples }: Run) =>
  samples.map(({ scores, skipped }) => {
    const [score] = Object.values(scores);
    if (typeof score !== "number") throw new Error(`A sample was not scored: ${JSON.stringify(skipped)}`);
    return score;
  });

async function overheadRow(work: string, call: Call, segments: readonly TranslationSegment[], folder: string) {
  const calls: { modelMs: number; addedMs: number }[] = [];
  for (const segment of segments) {
    const { seconds } = await timeCall(async () => scoresIn(await call([segment])));
    const modelMs = Number(readFileSync(join(folder, "ms"), "utf8"));
    rmSync(join(folder, "ms"));
    calls.push({ modelMs, addedMs: seconds * 1000 - modelMs });
  }
  // The first call loads the model.
  const addedMs = calls.slice(1).map((it) => it.addedMs);
  const ninthDecile = addedMs.toSorted((a, b) => a - b)[Math.floor(0.9 * addedMs.length)]!;
  const model = `the model's ${median(calls.map((it) => it.modelMs)).toFixed(0)} ms`;
  const measured = `${median(addedMs).toFixed(1)} ms over ${model} (nine in ten within ${ninthDecile.toFixed(1)} ms)`;
  return { work, measured, target: "5 ms", met: median(addedMs) <= 5 };
}

async function throughServe<Value>(flags: string[], cache: string, work: (call: Call) => Promise<Value>) {
  const env = { ...process.env, OPENSTBENCH_CACHE: cache };
  const server = spawn(process.execPath, [CLI, "serve", ...flags], { env, stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const value = await work(async (samples) => {
    server.stdin.write(`${JSON.stringify({ target_lang: "de", samples })}\n`);
    return JSON.parse((await answers.next()).value);
  });
  server.stdin.end();
  await once(server, "exit");
  return value;
}

/** Each side has a scorer of its own, so that neither finds the other's embeddings. */
async function togetherRow(model: string, segments: readonly TranslationSegment[]): Promise<Row> {
  const timed = async (work: (call: Call) => Promise<Run[]>) => {
    await using scorer = await openScorer({ models: { comet: model }, metrics: ["comet"], cache: false });
    const call: Call = (samples) => scorer.score({ samples, targetLang: "de" });
    await call([{ source: "Good morning.", hypothesis: "Guten Morgen.", references: ["Guten Tag."] }]);
    return await timeCall(async () => (await work(call)).flatMap(scoresIn));
  };
  const shares: number[] = [];
  for (let round = 0; round < Number(process.env.OPENSTBENCH_ROUNDS ?? ROUNDS); round++) {
    const one = await timed(async (call) => [await call(segments)]);
    const many = await timed((call) => Promise.all(segments.map((segment) => call([segment]))));
    if (one.answer.some((score, index) => Math.abs(score - many.answer[index]!) > 1e-5))
      throw new Error("The calls' scores are not those of the one call.");
    shares.push((100 * one.seconds) / many.seconds);
  }
  const spread = `${Math.min(...shares).toFixed(0)} to ${Math.max(...shares).toFixed(0)}, ${shares.length} rounds`;
  return {
    work: `${segments.length} calls at once, against one call of ${segments.length}`,
    measured: `${median(shares).toFixed(0)} % of its throughput (${spread})`,
    target: "80 %",
    met: median(shares) >= 80,
  };
}

const residentMegabytes = (pid: number | string) =>
  (Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) * 1024) / 1e6;

/** Through `serve`, so that both processes hold nothing but the product. On the small stand-in, for time. */
async function memoryRow(model: string, cache: string): Promise<Row> {
  const childrenOf = (pid: number | string) =>
    readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ");
  const marks = await throughServe(["--metrics", "comet,chrf", "--model", `comet=${model}`], cache, async (call) => {
    const found: string[] = [];
    for (let count = 1; count <= 3 * MANY_CALLS; count++) {
      scoresIn(await call([{ source: "The number.", hypothesis: `Zahl ${count}.`, references: ["Die Zahl."] }]));
      if (count % MANY_CALLS !== 0 && count !== 2000) continue;
      const server = childrenOf(process.pid).at(-1)!;
      const both = [server, childrenOf(server)[0]!].map((pid) => residentMegabytes(pid).toFixed(0));
      found.push(`${both.join(" + ")} MB after ${count}`);
    }
    return found;
  });
  return {
    work: "Memory of serve and its model, small stand-in",
    measured: marks.join("; "),
    target: "none",
    met: true,
  };
}

const benchmark: Benchmark = async () => {
  const [model, small] = [await savedByTorch("comet-da-full"), await savedByTorch("comet-da")];
  const segmentsOf = (count: number) => jobOf("comet", model, ["Online-B"], count).systems[0]!;
  const folder = mkdtempSync(join(tmpdir(), "openstbench-"));
  try {
    const plugin = writeTimedComet(folder);
    const settings = { plugins: [plugin], models: { comet: model }, metrics: ["timed"], targetLang: "de" };
    const scorer = await openScorer({ ...settings, cache: join(folder, "a") });
    const direct: Call = (samples) => scorer.score({ samples });
    const singles = segmentsOf(SINGLE_CALLS + 1);
    const flags = ["--plugin", plugin, "--model", `comet=${model}`, "--metrics", "timed"];
    return [
      await overheadRow("A warm call of one sample", direct, singles, folder).finally(scorer.close),
      await throughServe(flags, join(folder, "b"), (call) =>
        overheadRow("The same through serve", call, singles, folder),
      ),
      await togetherRow(model, segmentsOf(TOGETHER)),
      await memoryRow(small, join(folder, "c")),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
};

export default benchmark;
