import type { ModelCard } from "@openstbench/runtime";
import { checkKnownScores, type KnownScore, mbrsScores, modelCard } from "@openstbench/runtime/internal";
import { BLEURT_MODEL } from "./model.ts";

const TOLERANCE = 1e-4;

/** The two examples of `bleurt-pytorch`'s README. */
const examples = (same: number, similar: number): KnownScore[] => [
  { hypothesis: "a bird chirps by the window", references: ["a bird chirps by the window"], score: same },
  { hypothesis: "this looks like a random sentence", references: ["this is a random sentence"], score: similar },
];

/** From a run reported in issue 1842 of `ailia-ai/ailia-models`. */
const bleurt20 = () => examples(0.99905097, 0.79301959);

const d12 = () => [
  ...examples(0.96044141, 0.80800503),
  ...mbrsScores([
    [0.10943, 0.06851, 0.12863, 0.16558],
    [0.97992, 0.59438, 0.43761, 0.1705],
    [0.0883, 0.03788, 0.08151, 0.65812],
  ]),
];

/** BLEURT's default model, its size and licence, and the means to download it ahead of a run and to verify it. */
export const BLEURT_CARD: ModelCard = modelCard(BLEURT_MODEL, async ({ id, load }, context) => {
  if (id !== undefined && !/^lucadiliello\/BLEURT-20(-D12)?(@|$)/i.test(id)) return [];
  const bleurt = await load();
  // The number of layers tells the distillations apart. None is published for the two smallest.
  if (bleurt.layers === 6 || bleurt.layers === 3) return [];
  return checkKnownScores(bleurt, bleurt.layers === 12 ? d12() : bleurt20(), TOLERANCE, context);
});
