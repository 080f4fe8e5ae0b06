import type { Result, System } from "@openstbench/core";
import { ranksOf, seededRandom } from "@openstbench/core/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { numberMetric, systemOf } from "../../test/metrics.ts";
import { evaluate } from "../evaluate.ts";
import type { EvaluateOptions } from "../evaluation-plan.ts";

const resultOf = async (systems: System[], options: Partial<EvaluateOptions> = {}) =>
  (await evaluate({ systems, metrics: [numberMetric()], ...options })).result;

const standings = ({ systems }: Result) =>
  Object.fromEntries(
    systems.map(({ name, scores }) => {
      const { rank, leads, noRank } = scores.number!;
      return [name, rank ? `${rank.best}-${rank.worst} in ${rank.cluster}${leads ? ", leads" : ""}` : noRank];
    }),
  );

// WMT24's script ranks these 1-2, 1-2 and 3, in two clusters. Each is given twice, as eight samples get no test here.
const twice = (scores: number[]) => [...scores, ...scores];
const WMT = [
  systemOf("C", twice([0, 9, 18, 27, 36, 45, 54, 63])),
  systemOf("A", twice([10, 20, 30, 40, 50, 60, 70, 80])),
  systemOf("B", twice([9, 22, 27, 44, 45, 66, 63, 70])),
];

test.for(["bootstrap", "randomization"] as const)("%s gives WMT's ranges and clusters", async (name) => {
  const result = await resultOf(WMT, { test: name });
  expect(standings(result)).toEqual({ A: "1-2 in 1, leads", B: "1-2 in 1, leads", C: "3-3 in 2" });
  expect([result.comparisons.length, result.pairs?.length]).toEqual([2, 3]);
});

test("ranks follow the metric's direction, and not the choice of baseline", async () => {
  const options = { metrics: [numberMetric({ better: "lower" })], baseline: "B" };
  expect(standings(await resultOf(WMT, options))).toEqual({ A: "2-3 in 2", B: "2-3 in 2", C: "1-1 in 1, leads" });
});

test("no line is drawn through a chain of systems that cannot be told from their neighbours", () => {
  const ranks = ranksOf([1, 2, 3], (winner, loser) => loser - winner > 1);
  expect([...ranks.values()]).toEqual([
    { best: 1, worst: 2, cluster: 1 },
    { best: 1, worst: 3, cluster: 1 },
    { best: 2, worst: 3, cluster: 1 },
  ]);
});

test("a system that lacks a language is ranked in the other, but not overall", async () => {
  const inBoth = (name: string, value: number) =>
    systemOf(name, Array(40).fill(value), (index) => ({ targetLang: index < 20 ? "de" : "ja" }));
  const half = { name: "half", samples: inBoth("half", 9).samples.slice(0, 20) };
  const result = await resultOf([half, inBoth("a", 1), inBoth("b", 2)]);
  expect(standings(result)).toEqual({ half: "it has no output in ja", a: "2-2 in 2", b: "1-1 in 1, leads" });
  expect(result.systems[0]!.groups).toMatchObject([{ by: { target_lang: "de" }, scores: { number: { leads: true } } }]);
});

test("each group has its own tests and ranks", async () => {
  const tags = (index: number) => ({ tags: { domain: index < 20 ? "news" : "chat" } });
  const swinging = Array.from({ length: 40 }, (_, index) => (index < 20 ? 2 : 0));
  const systems = [systemOf("a", Array(40).fill(1), tags), systemOf("b", swinging, tags)];
  const result = await resultOf(systems, { groupBy: ["domain"] });
  expect(standings(result)).toEqual({ a: "1-2 in 1, leads", b: "1-2 in 1, leads" });
  expect(result.systems[1]!.groups).toMatchObject([
    { scores: { number: { rank: { best: 1 } } }, comparisons: [{ difference: 1, p: 1 / 1001, samples: 20 }] },
    { scores: { number: { rank: { best: 2 } } }, comparisons: [{ difference: -1, p: 1 / 1001, samples: 20 }] },
  ]);
});

test("a difference is significant exactly when it passes the smallest that the set could have shown", async () => {
  const holds = async (seed: number, gain: number, options: Partial<EvaluateOptions>) => {
    const random = seededRandom(seed);
    const tags = (index: number) => ({ tags: { talk: String(index % 8) } });
    const scoresAbove = (least: number) => Array.from({ length: 40 }, () => least + random());
    const systems = [systemOf("a", scoresAbove(0), tags), systemOf("b", scoresAbove(gain / 100), tags)];
    const { difference, interval, smallestDetectable, p } = (await resultOf(systems, options)).comparisons[0]!;
    expect(Math.abs(difference) > smallestDetectable!).toBe(p! < 0.05);
    if (options.test === undefined) expect(interval![0] > 0 || interval![1] < 0).toBe(p! < 0.05);
  };
  const ways = fc.constantFrom<Partial<EvaluateOptions>>(
    {},
    { resampleBy: "talk" },
    { test: "randomization" },
    { test: "sacrebleu-bootstrap" },
  );
  const gains = fc.integer({ min: -25, max: 25 });
  await fc.assert(fc.asyncProperty(fc.nat(), gains, ways, holds), { seed: 17 });
});

test("too few draws for Holm's correction over all pairs get a warning", async () => {
  const systems = [0, 1, 2, 3].map((value) => systemOf(`s${value}`, Array(20).fill(value)));
  expect((await resultOf(systems, { holm: true, draws: 100 })).warnings).toMatchObject([{ code: "too-few-draws" }]);
  expect((await resultOf(systems, { holm: true, draws: 240 })).warnings).toEqual([]);
});

test("a group has the tests of all its pairs, and its part in each language", async () => {
  const place = (index: number) => ({
    targetLang: index % 2 === 0 ? "de" : "ja",
    tags: { domain: index < 40 ? "news" : index % 2 === 0 ? "chat" : "mail" },
  });
  const valued = (name: string, de: number, ja: number) =>
    systemOf(
      name,
      Array.from({ length: 44 }, (_, index) => (index % 2 === 0 ? de : ja)),
      place,
    );
  const result = await resultOf([valued("a", 0, 0), valued("b", 1, 5), valued("c", 2, 2)], { groupBy: ["domain"] });
  const [news, chat] = result.systems[2]!.groups.slice(2);
  const overB = (difference: number) => [{ baseline: "a" }, { baseline: "b", difference, p: 1 / 1001 }];
  expect(news).toMatchObject({
    pairs: overB(-1),
    languages: [
      { by: { domain: "news", target_lang: "de" }, samples: 20, scores: { number: { leads: true } }, pairs: overB(1) },
      { by: { domain: "news", target_lang: "ja" }, scores: { number: { rank: { best: 2 } } }, pairs: overB(-3) },
    ],
  });
  // Two samples of one language.
  expect(Object.keys(chat!)).toEqual(["by", "samples", "scores", "comparisons"]);
});
