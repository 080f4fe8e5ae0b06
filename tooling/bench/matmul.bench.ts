import { allowedCores } from "@openstbench/runtime/internal";
import type { Benchmark } from "./harness.ts";
import { MATMUL_SHAPE, matmulRate } from "./matmul-rate.ts";

const benchmark: Benchmark = async () => {
  const rows = [];
  for (const threads of new Set([1, allowedCores()])) {
    const work = `Float32 matrix product, ${MATMUL_SHAPE}, ${threads} thread${threads > 1 ? "s" : ""}`;
    rows.push({ work, measured: `${(await matmulRate(threads)).toFixed(0)} GFLOP/s`, target: "none", met: true });
  }
  return rows;
};

export default benchmark;
