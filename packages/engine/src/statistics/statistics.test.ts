import type { PairedTest } from "@openstbench/core";
import { seededRandom } from "@openstbench/core/internal";
import { describe, expect, test } from "vitest";
import { numberMetric, systemOf } from "../../test/metrics.ts";
import { evaluate } from "../evaluate.ts";
import { holmAdjusted } from "./p-values.ts";

const metrics = [numberMetric()];
const counting = (length: number) => Array.from({ length }, (_, index) => index);

describe("over 1000 simulated test sets of 100 samples", () => {
  const TRIALS = 1000;
  const TRUE_MEAN = 1;

  /** Two equally good systems whose scores share each sample's difficulty. */
  async function simulate(test: PairedTest) {
    const random = seededRandom(2026);
    let [covered, calledDifferent] = [0, 0];
    for (let seed = 0; seed < TRIALS; seed++) {
      const difficulties = Array.from({ length: 100 }, random);
      const systems = ["a", "b"].map((name) =>
        systemOf(
          name,
          difficulties.map((difficulty) => difficulty + random()),
        ),
      );
      const { result } = await evaluate({ systems, metrics, test, seed, draws: 399 });
      const [low, high] = result.systems[0]!.scores.number!.interval!;
      covered += Number(low <= TRUE_MEAN && TRUE_MEAN <= high);
      calledDifferent += Number(result.comparisons[0]!.p! <= 0.05);
    }
    return { coverage: covered / TRIALS, falseAlarms: calledDifferent / TRIALS };
  }

  // Three standard errors of a share of 5 % in 1000 trials.
  const MARGIN = 0.021;

  test.for(["bootstrap", "randomization"] as const)("intervals cover 95 percent, and %s errs in 5", async (name) => {
    const { coverage, falseAlarms } = await simulate(name);
    expect(Math.abs(coverage - 0.95)).toBeLessThan(MARGIN);
    expect(Math.abs(falseAlarms - 0.05)).toBeLessThan(MARGIN);
  });

  test("sacreBLEU's bootstrap errs about twice as often, which is why it is not the default", async () => {
    expect((await simulate("sacrebleu-bootstrap")).falseAlarms).toBeGreaterThan(0.08);
  });
});

test("randomisation approaches the exact sign test", async () => {
  // Ten wins and two losses of equal size: the two-sided binomial p is 2 × 79 / 4096.
  const systems = [systemOf("a", Array(12).fill(1)), systemOf("b", [0, 0, ...Array(10).fill(2)])];
  const { result } = await evaluate({ systems, metrics, test: "randomization", draws: 50_000 });
  expect(Math.abs(result.comparisons[0]!.p! - 158 / 4096)).toBeLessThan(0.003);
});

test.for(["bootstrap", "randomization", "sacrebleu-bootstrap"] as const)(
  "%s gives identical systems p = 1",
  async (name) => {
    const { result } = await evaluate({
      systems: [systemOf("a", counting(20)), systemOf("b", counting(20))],
      metrics,
      test: name,
    });
    expect(result.comparisons).toMatchObject([{ difference: 0, p: 1 }]);
  },
);

test("systems are paired by id, and a missing output counts as empty", async () => {
  const better = systemOf(
    "b",
    counting(20).map((value) => (value < 5 ? undefined : value + 1)),
  );
  const systems = [{ ...better, samples: better.samples.toReversed() }, systemOf("a", counting(20))];
  const { result } = await evaluate({ systems, metrics, baseline: "a" });
  // It gains 1 on fifteen samples, and loses 0 + 1 + 2 + 3 + 4 on the rest.
  expect(result.comparisons).toMatchObject([{ baseline: "a", system: "b", difference: 5 / 20, samples: 20 }]);
});

test("too few samples give a difference but no p-value", async () => {
  const { result } = await evaluate({ systems: [systemOf("a", [1, 2]), systemOf("b", [3, 4])], metrics, holm: true });
  expect(result.comparisons).toMatchObject([{ difference: 2, p: null }]);
});

test("a metric that is not a function of sums gets its interval and test too", async () => {
  const median = (values: readonly number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;
  const systems = [
    systemOf("a", counting(101)),
    systemOf(
      "b",
      counting(101).map((value) => value + 30),
    ),
  ];
  const { result } = await evaluate({ systems, metrics: [numberMetric({ pooling: undefined, aggregate: median })] });
  // The order statistics 50 ± 1.96 × √101 / 2.
  const [low, high] = result.systems[0]!.scores.number!.interval!;
  expect(Math.max(Math.abs(low - 40), Math.abs(high - 60))).toBeLessThanOrEqual(1);
  expect(result.comparisons).toMatchObject([{ difference: 30, p: 1 / 1001 }]);
});

test("Holm's correction multiplies by the tests that are left, and never reverses an order", async () => {
  expect(holmAdjusted([1 / 16, 1 / 64, 5 / 64, 3 / 4])).toEqual([3 / 16, 4 / 64, 3 / 16, 3 / 4]);
  const systems = [0, 1, 2].map((gain) =>
    systemOf(
      `s${gain}`,
      counting(20).map((value) => value + gain),
    ),
  );
  const { result } = await evaluate({ systems, metrics, holm: true });
  expect(result.comparisons.map(({ pHolm }) => pHolm)).toEqual([2 / 1001, 2 / 1001]);
});
