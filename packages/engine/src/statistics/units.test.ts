import type { PairedTest, Sample, System } from "@openstbench/core";
import { seededRandom } from "@openstbench/core/internal";
import { describe, expect, test } from "vitest";
import { numberMetric, systemOf } from "../../test/metrics.ts";
import { evaluate } from "../evaluate.ts";
import type { EvaluateOptions } from "../evaluation-plan.ts";

const metrics = [numberMetric()];

/** A system from its scores, talk by talk. */
function talker(name: string, talks: readonly (readonly number[])[], more: Partial<Sample> = {}): System {
  const talkOf = talks.flatMap((scores, talk) => scores.map(() => String(talk)));
  return systemOf(name, talks.flat(), (index) => ({ tags: { talk: talkOf[index]! }, ...more }));
}

const evenTalks = (means: readonly number[]) => means.map((mean) => [mean - 1, mean, mean, mean + 1]);

const resultOf = async (systems: System[], options: Partial<EvaluateOptions> = {}) =>
  (await evaluate({ systems, metrics, resampleBy: "talk", ...options })).result;

describe("over 1000 simulated sets of talks, which differ in length, difficulty and how they suit each system", () => {
  const TRIALS = 1000;

  /** Two equally good systems, whose true mean is 0. */
  async function simulate(talks: number, options: Partial<EvaluateOptions>) {
    const random = seededRandom(talks);
    const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    let [covered, calledDifferent] = [0, 0];
    for (let seed = 0; seed < TRIALS; seed++) {
      const set = Array.from({ length: talks }, () => ({ length: 5 + Math.floor(random() * 11), level: normal() }));
      const scoresOf = ({ length, level }: (typeof set)[number]) => {
        const suited = level + normal() / 2;
        return Array.from({ length }, () => suited + normal());
      };
      const pair = ["a", "b"].map((name) => talker(name, set.map(scoresOf)));
      const { systems, comparisons } = await resultOf(pair, { seed, draws: 399, ...options });
      const [low, high] = systems[0]!.scores.number!.interval!;
      covered += Number(low <= 0 && 0 <= high);
      calledDifferent += Number(comparisons[0]!.p! < 0.05);
    }
    return { coverage: covered / TRIALS, falseAlarms: calledDifferent / TRIALS };
  }

  test.for<[number, PairedTest, number]>([
    [5, "bootstrap", 0.9],
    [8, "randomization", 0.9],
    [30, "bootstrap", 0.93],
  ])("with %i talks, intervals cover the truth and %s seldom errs", async ([talks, name, leastCoverage]) => {
    const { coverage, falseAlarms } = await simulate(talks, { test: name });
    expect(coverage).toBeGreaterThanOrEqual(leastCoverage);
    expect(coverage).toBeLessThanOrEqual(0.97);
    expect(falseAlarms).toBeLessThanOrEqual(0.07);
    expect(falseAlarms).toBeGreaterThan(0.02);
  });

  test("drawing samples does neither", async () => {
    const { coverage, falseAlarms } = await simulate(5, { resampleBy: "sample" });
    expect(coverage).toBeLessThan(0.7);
    expect(falseAlarms).toBeGreaterThan(0.15);
  });
});

describe("on talks of equal length", () => {
  // Student's sleep data, and R's t.test(paired = TRUE) on them.
  const sleep = [
    talker("a", evenTalks([0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2])),
    talker("b", evenTalks([1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4])),
  ];

  test.for([
    ["a function of sums", metrics],
    ["any other", [numberMetric({ pooling: undefined })]],
  ] as const)("the test is the paired t-test of the talks' means, for %s", async ([, some]) => {
    const { comparisons, resampling } = await resultOf(sleep, { metrics: [...some], draws: 40_000 });
    expect(resampling?.by).toBe("talk");
    expect(comparisons).toMatchObject([
      {
        difference: expect.closeTo(1.58, 9),
        interval: [expect.closeTo(0.7001142, 1), expect.closeTo(2.4598858, 1)],
        p: expect.closeTo(0.002833, 3),
      },
    ]);
  });

  test("randomisation swaps whole talks", async () => {
    // Nine talks favour b and one is tied, so 2 of the 512 ways to swap those nine are as extreme.
    const { comparisons } = await resultOf(sleep, { test: "randomization", draws: 40_000 });
    expect(Math.abs(comparisons[0]!.p! - 2 / 512)).toBeLessThan(0.001);
  });

  test("the same talks in a second language are no further evidence", async () => {
    const twice = sleep.map(({ name, samples }) => ({
      name,
      samples: ["de", "ja"].flatMap((targetLang) => samples.map((sample) => ({ ...sample, targetLang }))),
    }));
    const [once, both] = [await resultOf(sleep), await resultOf(twice)];
    expect(both.comparisons[0]!.p).toBeCloseTo(once.comparisons[0]!.p!, 9);
  });

  test("by sample, the figures are those of a set with no talks", async () => {
    const untagged = sleep.map(({ name, samples }) => ({ name, samples: samples.map(({ tags: _, ...rest }) => rest) }));
    const inTalks = sleep.map((system) => ({ ...system, resampleBy: "talk" }));
    expect(await resultOf(inTalks, { resampleBy: undefined })).toEqual(await resultOf(sleep));
    expect(await resultOf(inTalks, { resampleBy: "sample" })).toEqual(
      await resultOf(untagged, { resampleBy: undefined }),
    );
  });
});

test("four talks are too few, and the reason says what to do", async () => {
  const { systems, comparisons } = await resultOf([1, 2].map((it) => talker(`s${it}`, evenTalks([it, 5, 7, 9]))));
  const reason = expect.stringMatching(/too few groups by talk \(4, where 5 are needed\); resampleBy: "sample"/);
  expect(systems[0]!.scores.number).toMatchObject({ value: 5.5, noInterval: reason, noRank: reason });
  expect(comparisons).toMatchObject([{ difference: 0.25, p: null, noTest: reason }]);
});

test("an interval stays within the metric's bounds", async () => {
  const talks = [1, 1, 1, 1, 0].map((it) => [it, it, it]);
  const { systems } = await resultOf([talker("a", talks)], { metrics: [numberMetric({ bounds: [0, 1] })] });
  expect(systems[0]!.scores.number!.interval![1]).toBe(1);
});

test("a sample in no talk is named, and a column that no sample has is refused", async () => {
  const { name, samples } = talker("a", evenTalks([1, 2, 3, 4, 5]));
  const systems = [{ name, samples: samples.with(3, { ...samples[3]!, tags: {} }) }];
  expect((await resultOf(systems)).warnings).toMatchObject([{ code: "no-unit", samples: ["3"] }]);
  await expect(resultOf(systems, { resampleBy: "speaker" })).rejects.toThrow(/no column "speaker".*\n.*talk/);
  await expect(resultOf(systems, { test: "sacrebleu-bootstrap" })).rejects.toThrow("cannot draw by talk");
});
