import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { performance } from "node:perf_hooks";

/** One timed run of one side, with what it computed. */
export type Trial<Answer> = { readonly seconds: number; readonly peakMegabytes?: number; readonly answer: Answer };

/** A line of the printed table. */
export type Row = { readonly work: string; readonly measured: string; readonly target: string; readonly met: boolean };

/** What each `*.bench.ts` file exports by default. */
export type Benchmark = () => Promise<Row[]>;

type Peer<Answer> = {
  readonly name: string;
  /** How many times faster than this peer we aim to be. */
  readonly targetRatio: number;
  run(): Trial<Answer> | Promise<Trial<Answer>>;
};

export type Race<Answer> = {
  readonly work: string;
  readonly rounds: number;
  ours(): Trial<Answer> | Promise<Trial<Answer>>;
  readonly peers: readonly Peer<Answer>[];
  /** Throws unless the two sides computed the same thing. */
  checkAgreement(ours: Answer, theirs: Answer, peer: string): void;
};

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

function summarise(trials: readonly Trial<unknown>[]): string {
  const peak = Math.max(...trials.map((trial) => trial.peakMegabytes ?? 0));
  return `${median(trials.map((trial) => trial.seconds)).toPrecision(3)} s${peak ? `, ${Math.round(peak)} MB` : ""}`;
}

/** Runs the sides in turn, so that drift hits all alike, and reports a ratio only if their answers agree. */
export async function race<Answer>({ work, rounds, ours, peers, checkAgreement }: Race<Answer>): Promise<Row[]> {
  const own: Trial<Answer>[] = [];
  const others = peers.map((): Trial<Answer>[] => []);
  for (let round = 0; round < Number(process.env.OPENSTBENCH_ROUNDS ?? rounds); round++) {
    own.push(await ours());
    for (const [index, peer] of peers.entries()) {
      const trial = await peer.run();
      checkAgreement(own[round]!.answer, trial.answer, peer.name);
      others[index]!.push(trial);
    }
  }
  return peers.map(({ name, targetRatio }, index) => {
    const ratios = others[index]!.map((trial, round) => trial.seconds / own[round]!.seconds);
    const spread = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}, ${ratios.length} rounds`;
    return {
      work: `${work}, against ${name}`,
      measured: `${median(ratios).toFixed(2)}× (${spread}); ours ${summarise(own)}; theirs ${summarise(others[index]!)}`,
      target: `${targetRatio}×`,
      met: median(ratios) >= targetRatio,
    };
  });
}

/** Times a call in this process. */
export async function timeCall<Answer>(call: () => Answer | Promise<Answer>): Promise<Trial<Answer>> {
  const start = performance.now();
  const answer = await call();
  return { seconds: (performance.now() - start) / 1000, answer };
}

type ProcessTrial = Trial<string> & { readonly cpuSeconds: number };

/** Times a whole process. The answer is what it printed; the peak is that of its largest process, by GNU time. */
export function timeProcess(program: string, args: readonly string[], input?: string): ProcessTrial {
  const report = join(tmpdir(), `openstbench-peak-${process.pid}`);
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync("time", ["-f", "%M %U %S", "-o", report, program, ...args], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  if (error) throw new Error("Benchmarks need GNU time on the PATH (Debian: apt-get install time).", { cause: error });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} ended with status ${status}:\n${stderr}`);
  const [peakKibibytes, user, system] = readFileSync(report, "utf8").split(" ").map(Number);
  rmSync(report);
  return { seconds, cpuSeconds: user! + system!, peakMegabytes: (peakKibibytes! * 1024) / 1e6, answer: stdout };
}
