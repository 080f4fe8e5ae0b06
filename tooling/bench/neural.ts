// What the COMET and MetricX benchmarks share. Both run full-size stand-ins, whose speed is that of the real weights.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TranslationSegment } from "@openstbench/runtime";
import { allowedCores } from "@openstbench/runtime/internal";
import { CLI, referenceDataPath, repositoryPath } from "../paths.ts";
import { pythonFor } from "../python.ts";
import { median, type Row, race, type Trial, timeProcess } from "./harness.ts";
import { shareOfBestRate } from "./matmul-rate.ts";

export type Job = {
  readonly metric: "comet" | "metricx";
  readonly model: string;
  readonly threads: number;
  readonly warmUp: readonly TranslationSegment[];
  readonly systems: readonly (readonly Required<TranslationSegment>[])[];
};

const WARM_UP = [{ source: "Good morning.", hypothesis: "Guten Morgen.", references: ["Guten Tag."] }];

/** `count` evenly spaced segments of each of these WMT22 English-German systems. */
export function jobOf(metric: Job["metric"], model: string, names: readonly string[], count: number): Job {
  const linesOf = (file: string) => {
    const lines = readFileSync(referenceDataPath("data/wmt22/en-de", file), "utf8").trimEnd().split("\n");
    return Array.from({ length: count }, (_, index) => lines[Math.floor((index * lines.length) / count)]!);
  };
  const [sources, references] = [linesOf("source.en"), linesOf("ref.A.de")];
  const systems = names.map((name) =>
    linesOf(`hyp.${name}.de`).map((hypothesis, index) => ({
      source: sources[index]!,
      hypothesis,
      references: [references[index]!],
    })),
  );
  return { metric, model, threads: allowedCores(), warmUp: WARM_UP, systems };
}

/** One process: a timed pass for each system, which leaves out loading, and its peak memory. */
type Run = { readonly passes: Trial<number[]>[]; readonly peakMegabytes?: number };
export type Rounds = { readonly ours: Run[]; readonly theirs: Run[] };

export function runInTurn(job: Job, rounds: number): Rounds {
  const run = (program: string, ...args: string[]): Run => {
    const { answer, peakMegabytes } = timeProcess(program, args, JSON.stringify(job));
    return { passes: JSON.parse(answer), peakMegabytes };
  };
  const results: Rounds = { ours: [], theirs: [] };
  for (let round = 0; round < Number(process.env.OPENSTBENCH_ROUNDS ?? rounds); round++) {
    results.ours.push(
      run(process.execPath, "--import", import.meta.resolve("tsx"), repositoryPath("tooling/bench/neural-ours.ts")),
    );
    results.theirs.push(run(pythonFor("neural"), repositoryPath("tooling/bench/neural-peer.py")));
  }
  return results;
}

type Comparison = {
  readonly work: string;
  readonly peer: string;
  readonly targetRatio: number;
  readonly tolerance: number;
  /** How many of the first systems make up this work. */
  readonly systems: number;
};

export function compare(rounds: Rounds, { work, peer, targetRatio, tolerance, systems }: Comparison): Promise<Row[]> {
  const replay = (side: keyof Rounds) => {
    const runs = [...rounds[side]];
    return (): Trial<number[]> => {
      const run = runs.shift()!;
      const chosen = run.passes.slice(0, systems);
      const seconds = chosen.reduce((sum, pass) => sum + pass.seconds, 0);
      return { seconds, peakMegabytes: run.peakMegabytes, answer: chosen.flatMap(({ answer }) => answer) };
    };
  };
  return race({
    work,
    rounds: rounds.ours.length,
    ours: replay("ours"),
    peers: [{ name: peer, targetRatio, run: replay("theirs") }],
    checkAgreement(ours, theirs) {
      const gap = Math.max(...theirs.map((score, index) => Math.abs(score - ours[index]!)));
      if (ours.length !== theirs.length || !(gap <= tolerance))
        throw new Error(`${work}: scores differ by up to ${gap}.`);
    },
  });
}

/** The rate of the weight matrices' products in the first pass, beside that of a bare product. */
export async function rateRow(label: string, { ours }: Rounds, tokens: number, operations: number): Promise<Row> {
  const seconds = median(ours.map(({ passes }) => passes[0]!.seconds));
  return {
    work: `${label}, arithmetic`,
    measured: `${Math.round(tokens / seconds)} tokens/s, ${await shareOfBestRate(operations / seconds / 1e9)}`,
    target: "none",
    met: true,
  };
}

/** One sentence from the command line with an empty cache, so that hashing and loading the checkpoint both count. */
export function firstScoreRow(label: string, { metric, model }: Job, mostMegabytes: number): Row {
  const folder = mkdtempSync(join(tmpdir(), "openstbench-"));
  try {
    const { references, ...pair } = WARM_UP[0]!;
    const manifest = join(folder, "one.jsonl");
    writeFileSync(manifest, JSON.stringify({ ...pair, reference: references[0], target_lang: "de" }));
    const command = [CLI, "score", manifest, "--metrics", metric, "--model", `${metric}=${model}`];
    const { seconds, peakMegabytes = 0 } = timeProcess("env", [
      `OPENSTBENCH_CACHE=${join(folder, "cache")}`,
      process.execPath,
      ...command,
    ]);
    return {
      work: `${label}, first score from the command line`,
      measured: `${seconds.toPrecision(3)} s, ${Math.round(peakMegabytes)} MB`,
      target: `15 s, ${mostMegabytes} MB`,
      met: seconds <= 15 && peakMegabytes < mostMegabytes,
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
