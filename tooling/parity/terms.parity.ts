// WMT25's terminology task, documents track: the organisers' success rates, from the files as a user would give them.
import { readFileSync } from "node:fs";
import { loadInputs, score } from "openstbench";
import { expect, test } from "vitest";
import { referenceDataPath } from "../paths.ts";

const path = (name: string) => referenceDataPath("data/wmt25-terminology", name);

type Published = Record<string, Record<string, Record<string, number>>>;
const published: Published = JSON.parse(readFileSync(path("published-scores.json"), "utf8"));

test.for([
  ["enzh", "proper"],
  ["enzh", "random"],
  ["zhen", "proper"],
  ["zhen", "random"],
] as const)("%s with the %s dictionary", async ([direction, dictionary]) => {
  const loaded = await loadInputs({ manifest: path(`${direction}.jsonl.gz`), columns: { terms: dictionary } });
  const { result } = await score({ ...loaded, metrics: ["term-accuracy"] });
  const ours = Object.fromEntries(result.systems.map(({ name, scores }) => [name, scores["term-accuracy"]!.value]));
  const theirs = Object.entries(published[direction]!).map(([team, rates]) => [
    team,
    expect.closeTo(rates[dictionary]!, 12),
  ]);
  expect(ours).toEqual(Object.fromEntries(theirs));
});
