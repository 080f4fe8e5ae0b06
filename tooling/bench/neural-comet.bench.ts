import { join } from "node:path";
import { loadFastTokenizer } from "@openstbench/runtime/internal";
import { savedByTorch } from "../testing/saved-by-torch.ts";
import type { Benchmark } from "./harness.ts";
import { compare, firstScoreRow, jobOf, rateRow, runInTurn } from "./neural.ts";

const SEGMENTS = 24;
/** Two for each weight of 24 layers, 1024 wide with a feed-forward block of 4096. */
const OPERATIONS_PER_TOKEN = 2 * 24 * (4 * 1024 * 1024 + 2 * 1024 * 4096);

const benchmark: Benchmark = async () => {
  const job = jobOf("comet", await savedByTorch("comet-da-full"), ["Online-B", "Online-W", "OpenNMT"], SEGMENTS);
  const rounds = runInTurn(job, 3);
  const tokenizer = await loadFastTokenizer(join(job.model, "encoder/tokenizer.json"), "xlm-roberta");
  const texts = new Set(
    job.systems[0]!.flatMap(({ source, hypothesis, references }) => [source, hypothesis, ...references]),
  );
  const tokens = (await tokenizer.encode([...texts])).reduce((sum, ids) => sum + ids.length + 2, 0);

  const one = {
    work: `COMET, one system of ${SEGMENTS} segments`,
    peer: "unbabel-comet",
    targetRatio: 2,
    tolerance: 1e-4,
  };
  const three = { ...one, work: `COMET, three systems of ${SEGMENTS} segments`, targetRatio: 3 };
  return [
    ...(await compare(rounds, { ...one, systems: 1 })),
    ...(await compare(rounds, { ...three, systems: 3 })),
    await rateRow("COMET", rounds, tokens, tokens * OPERATIONS_PER_TOKEN),
    firstScoreRow("COMET", job, 2500),
  ];
};

export default benchmark;
