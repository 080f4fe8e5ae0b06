import { join } from "node:path";
import { loadFastTokenizer } from "@openstbench/runtime/internal";
import { inputText } from "../../packages/metricx/src/input.ts";
import { savedByTorch } from "../testing/saved-by-torch.ts";
import type { Benchmark } from "./harness.ts";
import { compare, firstScoreRow, jobOf, rateRow, runInTurn } from "./neural.ts";

const SEGMENTS = 12;
/** Two for each weight of 24 layers, 1024 wide with a gated feed-forward block of 2816. The decoder runs once a segment. */
const OPERATIONS = { token: 2 * 24 * 1024 * (4 * 1024 + 3 * 2816), segment: 2 * 24 * 1024 * (6 * 1024 + 3 * 2816) };

const benchmark: Benchmark = async () => {
  const job = jobOf("metricx", await savedByTorch("metricx-24-full"), ["Online-B"], SEGMENTS);
  const rounds = runInTurn(job, 3);
  const tokenizer = await loadFastTokenizer(join(job.model, "spiece.model"), "t5");
  const texts = job.systems[0]!.map((segment) => inputText({ ...segment, reference: segment.references[0] }, 24));
  const tokens = (await tokenizer.encode(texts)).flat().length;
  return [
    ...(await compare(rounds, {
      work: `MetricX-24 large, ${SEGMENTS} segments of ${Math.round(tokens / SEGMENTS)} tokens`,
      peer: "mT5 in transformers 4.30.2",
      targetRatio: 2,
      tolerance: 1e-3,
      systems: 1,
    })),
    await rateRow("MetricX", rounds, tokens, tokens * OPERATIONS.token + SEGMENTS * OPERATIONS.segment),
    firstScoreRow("MetricX", job, 4000),
  ];
};

export default benchmark;
