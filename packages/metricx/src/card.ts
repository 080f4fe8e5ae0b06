import type { ModelCard } from "@openstbench/runtime";
import { checkKnownScores, type KnownScore, mbrsScores, modelCard } from "@openstbench/runtime/internal";
import { METRICX_MODEL } from "./model.ts";
import { namedModel } from "./variant.ts";

const TOLERANCE = 1e-3;

/** Scores are published for the large float32 models only. */
const HAS_ANSWERS = /^google\/metricx-(24-hybrid-large-v2p6|23-(qe-)?large-v2p0)(@|$)/;

const WITH_REFERENCES = {
  24: [
    [1.8818, 2.09417, 7.01185, 25],
    [0.02979, 1.20656, 7.85715, 24.61126, 0.10797, 4.30336],
    [22.75496, 23.77537, 25, 6.3511],
  ],
  23: [
    [0.93163, 1.53266, 4.34711, 5.28427],
    [0.24821, 0.99941, 5.35249, 6.05555, 0.33338, 1.23078],
    [5.53139, 7.54621, 9.13149, 1.3368],
  ],
};

const WITHOUT_REFERENCES = {
  24: [[0.24616, 0.80446, null, null, 0.24536]],
  23: [[0.34737, 0.45215, 0.79827, 13.10156, 0.35742, 0.72682]],
};

/** MetricX's default model, its size and licence, and the means to download it ahead of a run and to verify it. */
export const METRICX_CARD: ModelCard = modelCard(METRICX_MODEL, async ({ id, load }, options) => {
  if (id !== undefined && !HAS_ANSWERS.test(id)) return [];
  const { version = 24, isQe } = namedModel(options.model);
  const metricx = await load();
  const check = (known: KnownScore[], withReferences: boolean) =>
    checkKnownScores(metricx.rater({ version, caveats: [] }, withReferences), known, TOLERANCE, options);
  return [
    ...(isQe ? [] : await check(mbrsScores(WITH_REFERENCES[version]), true)),
    ...(isQe || version === 24 ? await check(mbrsScores(WITHOUT_REFERENCES[version], false), false) : []),
  ];
});
