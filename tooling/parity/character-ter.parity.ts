// characTER against cer 1.2.0. With OPENSTBENCH_RECORD=1 it also rewrites the answers that the unit tests read.

import { readdirSync } from "node:fs";
import { characterTer } from "@openstbench/character-ter";
import { seededRandom, splitOnWhitespace } from "@openstbench/core/internal";
import { expect, test } from "vitest";
import { referenceDataPath, repositoryPath } from "../paths.ts";
import { askPython } from "../python.ts";
import { expectRecorded } from "./recording.ts";
import { dataLines, randomSegments, repetitiveSegments, type Segment } from "./text-cases.ts";

type Pair = { readonly hypothesis: string; readonly reference: string };

const scoresOfCer = (pairs: readonly Pair[]) =>
  askPython<{ answer: number[] }>("character-ter", repositoryPath("tooling/parity/character-ter.py"), pairs).answer;

function expectScoresOfCer(pairs: readonly Pair[]): void {
  const theirs = scoresOfCer(pairs);
  const ours = characterTer(pairs).segmentScores;
  expect(theirs).toHaveLength(pairs.length);
  expect(pairs.filter((_, at) => !(Math.abs(ours[at]! - theirs[at]!) <= 1e-9))).toEqual([]);
}

/** The tool throws on an empty reference. */
const pairsOf = (segments: readonly Segment[]): Pair[] =>
  segments
    .map(({ hypothesis, references }) => ({ hypothesis, reference: references[0]! }))
    .filter(({ reference }) => splitOnWhitespace(reference).length > 0);

/** Unequal in length, so that a wrong tie shows in the score. The last two sort one way by code point, one by unit. */
const WORDS = ["a", "ab", "b", "Bee", "cedar", "éé", "𠮷野", "ｚ"];

/** A few words over and over, and the same with runs moved: ties, and gains large enough to be rounded. */
function shuffledPairs(seed: number, count: number, longest: number): Pair[] {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  return Array.from({ length: count }, () => {
    const vocabulary = WORDS.slice(below(WORDS.length - 1));
    const word = () => vocabulary[below(vocabulary.length)]!;
    const reference = Array.from({ length: 1 + below(longest) }, word);
    const words = [...reference];
    for (let edits = 1 + below(4); edits > 0; edits--) {
      const run = words.splice(below(words.length), 1 + below(words.length / 2));
      words.splice(below(words.length + 1), 0, ...run, ...(random() < 0.4 ? [word()] : []));
    }
    return { hypothesis: words.join(" "), reference: reference.join(" ") };
  });
}

const WMT22 = ["en-de", "en-ja", "en-zh"].flatMap((pair) => {
  const files = readdirSync(referenceDataPath("data/wmt22", pair));
  const named = (start: string) => files.filter((file) => file.startsWith(start));
  return named("hyp.").flatMap((system) => named("ref.").map((reference) => ({ pair, system, reference })));
});

test.for(WMT22)("WMT22 $pair, $system against $reference", ({ pair, system, reference }) => {
  const references = dataLines("wmt22", pair, reference);
  const outputs = dataLines("wmt22", pair, system);
  expectScoresOfCer(outputs.map((hypothesis, line) => ({ hypothesis, reference: references[line]! })));
});

test.for([
  { name: "in many scripts", pairs: () => pairsOf(randomSegments(1, 5000, 30)) },
  { name: "with moved runs", pairs: () => shuffledPairs(2, 10_000, 24) },
  { name: "with moved runs, long", pairs: () => shuffledPairs(3, 150, 110) },
  { name: "of unrelated texts with few words", pairs: () => pairsOf(repetitiveSegments(4, 300)) },
])("seeded pairs $name", ({ pairs }) => expectScoresOfCer(pairs()));

test("the recorded answers", () => {
  const pairs = [...pairsOf(randomSegments(7, 40)), ...shuffledPairs(7, 150, 16), ...shuffledPairs(8, 12, 100)];
  const cases = scoresOfCer(pairs).map((score, at) => ({ ...pairs[at], score }));
  const source = "cer 1.2.0, on seeded text, by tooling/parity/character-ter.parity.ts";
  expectRecorded("packages/character-ter/src/vectors/cer.json", { source, cases });
});
