// Fails if the candidate is under a floor, or significantly worse than the release. `valueOverAll` counts a missing
// output as empty, so that nothing is gained by leaving work out.
import { loadInputs, score } from "openstbench";
import { expect, test } from "vitest";

test("the candidate translates as well as the release", async () => {
  const inputs = await loadInputs({
    references: ["reference.de"],
    hypotheses: ["release", "candidate"].map((name) => ({ name, input: `${name}.de` })),
    targetLang: "de",
  });
  const { result } = await score({ ...inputs, metrics: ["chrf"], baseline: "release" });
  const chrf = result.systems[1]!.scores.chrf!;
  expect(chrf.valueOverAll ?? chrf.value).toBeGreaterThan(50);

  const { difference, p } = result.comparisons[0]!;
  expect(difference >= 0 || (p !== null && p >= 0.05), `chrF fell by ${-difference}, with p = ${p}`).toBe(true);
});
