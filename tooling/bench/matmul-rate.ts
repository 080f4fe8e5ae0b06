import { Checkpoint, derived, Graph, openSession } from "@openstbench/runtime/internal";
import { formulaValues } from "../testing/stand-ins.ts";
import { median, timeCall } from "./harness.ts";

const [ROWS, INNER, COLUMNS] = [512, 1024, 4096];
const RUNS = 41;

export const MATMUL_SHAPE = `${ROWS}×${INNER} by ${INNER}×${COLUMNS}`;

/** ONNX Runtime's float32 rate on one product of a transformer's size, in GFLOP/s: what no model can beat by much. */
export async function matmulRate(threads?: number): Promise<number> {
  const g = new Graph(new Checkpoint("matmul", {}), { threads });
  const matrix = derived([COLUMNS, INNER], () => formulaValues("matrix", COLUMNS * INNER, 0, 1));
  g.output("y", g.project(g.input("x", "float32", [ROWS, INNER]), matrix));
  const session = await openSession(g);
  const x = { data: formulaValues("x", ROWS * INNER, 0, 1), dims: [ROWS, INNER] };
  const seconds: number[] = [];
  for (let run = 0; run < RUNS; run++) seconds.push((await timeCall(() => session.run({ x }))).seconds);
  await session.close();
  return (2 * ROWS * INNER * COLUMNS) / median(seconds) / 1e9;
}
