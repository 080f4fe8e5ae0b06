// COMET as a scorer for autoevals. A framework that scores its rows side by side, one call each, gets them batched.
import { Levenshtein, type Scorer } from "autoevals";
import { openScorer } from "openstbench";

await using scorer = await openScorer({
  metrics: ["comet"],
  models: { comet: process.env.COMET_MODEL },
  targetLang: "en",
});

const Comet: Scorer<string, { input: string }> = async ({ input, output, expected }) => {
  const { result } = await scorer.score({ samples: [{ source: input, hypothesis: output, reference: expected }] });
  const { value, reason, signature } = result.systems[0]!.scores.comet!;
  if (value === null) throw new Error(reason);
  // autoevals wants 0 to 1, which COMET can leave.
  return { name: "COMET", score: Math.min(1, Math.max(0, value)), metadata: { value, signature } };
};

const row = {
  input: "Der Nachtzug nach Wien fährt um 21:35 ab.",
  output: "The night train to Vienna leaves at 21:35.",
  expected: "The overnight train for Vienna departs at 9:35 pm.",
};
console.log(JSON.stringify(await Promise.all([Comet, Levenshtein].map((scoreRow) => scoreRow(row)))));
