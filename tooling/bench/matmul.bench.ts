import { allowedCores } from "@openstbench/runtime/internal";
import type { Benchmark } from "./harness.ts";
import { matmulRates } from "./matmul-rate.ts";

const benchmark: Benchmark = async () => {
  const rows = [];
  for (const threads of new Set([1, allowedCores()])) {
    const work = `Float32 matrix product, ${threads} thread${threads > 1 ? "s" : ""}`;
    const rates = (await matmulRates(threads)).map(({ library, gigaflops }) => `${library} ${gigaflops.toFixed(0)}`);
    rows.push({ work, measured: `${rates.join(", ")} GFLOP/s`, target: "none", met: true });
  }
  return rows;
};

export default benchmark;
