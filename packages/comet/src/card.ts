import type { ModelCard } from "@openstbench/runtime";
import { checkKnownScores, type KnownScore, mbrsScores, modelCard } from "@openstbench/runtime/internal";
import { COMET_KIWI_MODEL, COMET_MODEL } from "./model.ts";

const TOLERANCE = 1e-4;

const cometDa = (): KnownScore[] => [
  ...mbrsScores([
    [0.54616, 0.59092, 0.50268, 0.40692],
    [0.99257, 0.81587, 0.75507, 0.37781],
    [0.40706, 0.38636, 0.38999, 0.7806],
  ]),
  { source: "Tom forgot to lock the door.", hypothesis: "", references: ["Том забыл запереть дверь."], score: 0.34707 },
];

const xcometXl = (): KnownScore[] => [
  ...mbrsScores([
    [0.97671, 0.94399, 0.71786, 0.21788],
    [1, 0.9912, 0.7121, 0.22079],
  ]),
  // The example of COMET's README.
  {
    source: "10 到 15 分钟可以送到吗",
    hypothesis: "Can I receive my food in 10 to 15 minutes?",
    references: ["Can it be delivered between 10 to 15 minutes?"],
    score: 0.98220992,
  },
];

/** COMET's default model, its size and licence, and the means to download it ahead of a run and to verify it. */
export const COMET_CARD: ModelCard = modelCard(COMET_MODEL, async ({ id, load }, context) => {
  if (id !== undefined && !/^Unbabel\/(wmt22-comet-da|XCOMET-XL)(@|$)/i.test(id)) return [];
  const comet = await load();
  const known = comet.hyperparameters.kind === "xcomet_metric" ? xcometXl() : cometDa();
  return checkKnownScores(comet, known, TOLERANCE, context);
});

/** COMETKiwi's gated default model, its size and licence, and the means to download it and to verify it. */
export const COMET_KIWI_CARD: ModelCard = modelCard(COMET_KIWI_MODEL, async ({ id, load }, context) => {
  if (id !== undefined && !/^Unbabel\/wmt22-cometkiwi-da(@|$)/i.test(id)) return [];
  const kiwi = await load();
  if (kiwi.hyperparameters.encoder !== "XLM-RoBERTa") return [];
  return checkKnownScores(kiwi, mbrsScores([[0.86415, 0.83704, 0.65335, 0.29771]], false), TOLERANCE, context);
});
