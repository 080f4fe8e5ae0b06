import type { ModelCard } from "@openstbench/runtime";
import { checkKnownScores, type KnownScore, mbrsScores, modelCard, scoreChecked } from "@openstbench/runtime/internal";
import { COMET_KIWI_MODEL, COMET_MODEL, XCOMET_MODEL } from "./model.ts";

const TOLERANCE = 1e-4;

const cometDa = (): KnownScore[] => [
  ...mbrsScores([
    [0.54616, 0.59092, 0.50268, 0.40692],
    [0.99257, 0.81587, 0.75507, 0.37781],
    [0.40706, 0.38636, 0.38999, 0.7806],
  ]),
  { source: "Tom forgot to lock the door.", hypothesis: "", references: ["Том забыл запереть дверь."], score: 0.34707 },
];

/** From COMET's README, as are its spans. */
const README_EXAMPLE: KnownScore = {
  source: "10 到 15 分钟可以送到吗",
  hypothesis: "Can I receive my food in 10 to 15 minutes?",
  references: ["Can it be delivered between 10 to 15 minutes?"],
  score: 0.98220992,
};
const README_SPANS = "minor 13-21";

const xcometXl = (): KnownScore[] => [
  ...mbrsScores([
    [0.97671, 0.94399, 0.71786, 0.21788],
    [1, 0.9912, 0.7121, 0.22079],
  ]),
  README_EXAMPLE,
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

/** XCOMET's gated default model, its size and licence, and the means to download it and to verify it. */
export const XCOMET_CARD: ModelCard = modelCard(XCOMET_MODEL, async ({ id, load }, context) => {
  if (id !== undefined && !/^Unbabel\/XCOMET-XL(@|$)/i.test(id)) return [];
  const xcomet = await load();
  const scores = await checkKnownScores(xcomet, xcometXl(), TOLERANCE, context);
  const [example] = await scoreChecked(xcomet, [README_EXAMPLE], context);
  const got = example!.ratings[0]!.spans.map(({ severity, start, end }) => `${severity} ${start}-${end}`).join(", ");
  const name = "the error spans of the last";
  return [...scores, { name, expected: README_SPANS, got: got || "none", passed: got === README_SPANS }];
});
