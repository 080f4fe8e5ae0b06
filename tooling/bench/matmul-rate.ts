import { allowedCores, Checkpoint, derived, Graph, openSession } from "@openstbench/runtime/internal";
import { repositoryPath } from "../paths.ts";
import { askPython } from "../python.ts";
import { formulaValues } from "../testing/stand-ins.ts";
import { median, timeCall } from "./harness.ts";

type Shape = readonly [rows: number, inner: number, columns: number];
type Rate = { readonly library: string; readonly gigaflops: number };

/** A feed-forward layer on a batch of text, and on a window of Whisper's; and a square, which libraries are tuned for. */
const SHAPES: readonly Shape[] = [
  [512, 1024, 4096],
  [1500, 1024, 4096],
  [2048, 2048, 2048],
];
const RUNS = 15;

async function ourRate([rows, inner, columns]: Shape, threads: number): Promise<Rate> {
  const g = new Graph(new Checkpoint("matmul", {}), { threads });
  const matrix = derived([columns, inner], () => formulaValues("matrix", columns * inner, 0, 1));
  const product = g.project(g.input("x", "float32", [rows, inner]), matrix);
  // Only its first row: copying all of it out to JavaScript costs up to a tenth, which a model's layers never pay.
  g.output("y", g.op("Slice", [product, g.ints([0]), g.ints([1])]));
  const session = await openSession(g);
  const x = { data: formulaValues("x", rows * inner, 0, 1), dims: [rows, inner] };
  const seconds: number[] = [];
  for (let run = 0; run < RUNS; run++) seconds.push((await timeCall(() => session.run({ x }))).seconds);
  await session.close();
  return { library: "ONNX Runtime", gigaflops: (2 * rows * inner * columns) / median(seconds) / 1e9 };
}

/** Each library's float32 rate on the shape that suits it best, the fastest first. */
export async function matmulRates(threads = allowedCores()): Promise<Rate[]> {
  const script = repositoryPath("tooling/bench/matmul-peers.py");
  const rates = askPython<Rate[]>("base", script, { shapes: SHAPES, runs: RUNS, threads });
  for (const shape of SHAPES) rates.push(await ourRate(shape, threads));
  rates.sort((a, b) => b.gigaflops - a.gigaflops);
  return rates.filter(({ library }, index) => rates.findIndex((rate) => rate.library === library) === index);
}

/** A model's rate of arithmetic, beside the best that the machine shows now. */
export async function shareOfBestRate(gigaflops: number): Promise<string> {
  const best = (await matmulRates())[0]!;
  const percent = Math.round((100 * gigaflops) / best.gigaflops);
  return `${gigaflops.toFixed(0)} GFLOP/s: ${percent} % of ${best.library}'s ${best.gigaflops.toFixed(0)}`;
}
