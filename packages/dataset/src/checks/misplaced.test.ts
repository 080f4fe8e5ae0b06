import type { Sample } from "@openstbench/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findMistakes } from "./mistakes.ts";

const CODE = "outputs-unlike-references";

// Model-written words.
const SLOTS = [
  "baker chemist teacher sailor pilot gardener nurse driver tailor painter dentist singer lawyer farmer student",
  "cleaned measured repaired dropped sold weighed returned stacked traded fetched carried polished ordered counted",
  "blue fresh leather paper silver wooden winter heavy green iron broken spare copper empty glass",
  "umbrellas rolls saddles lanterns spoons tools boats coats crates pianos bicycles gates clocks ladders kettles",
  "along among below beyond past through near outside inside around beside within under across opposite",
  "canal tents tower meadow orchard tunnel lighthouse harbour station library ferry stadium chapel castle bridge",
].map((words) => words.split(" "));

const drawn = <Value>(arbitrary: fc.Arbitrary<Value>, count: number, seed = 1) =>
  fc.sample(fc.noBias(arbitrary), { numRuns: count, seed });

const SENTENCE = fc
  .tuple(...SLOTS.map((words) => fc.constantFrom(...words)))
  .map((words) => `The ${words.slice(0, 5).join(" ")} the ${words[5]}.`);

const english = (count: number, seed?: number) => drawn(SENTENCE, count, seed);
const translated = (references: readonly string[]) =>
  references.map((text) => text.replace(/ the (\w+)\./, " a $1 today."));

/** Runs of random letters stand for sentences in a script. */
function randomLines(first: number, letters: number, count: number): string[] {
  const letter = fc.integer({ min: first, max: first + letters - 1 }).map((code) => String.fromCharCode(code));
  return drawn(fc.string({ unit: letter, minLength: 24, maxLength: 30 }), count);
}

const samplesOf = (references: readonly string[], outputs: readonly string[], more: Partial<Sample> = {}): Sample[] =>
  references.map((text, index) => ({ id: String(index), references: [text], hypothesis: outputs[index], ...more }));

const warningsOf = (samples: readonly Sample[]) => findMistakes({ name: "", samples }, false);
const codesOf = (samples: readonly Sample[]) => warningsOf(samples).map(({ code }) => code);

const rotated = (lines: readonly string[], by: number) => [...lines.slice(by), ...lines.slice(0, by)];

/** The lines at the chosen places, in reverse among themselves. */
function partlyReversed(lines: readonly string[], isChosen: (index: number) => boolean): string[] {
  const chosen = lines.filter((_, index) => isChosen(index));
  return lines.map((line, index) => (isChosen(index) ? chosen.pop()! : line));
}

describe.for([30, 2000, 20_000])("of %i outputs", (count) => {
  const references = english(count);
  const outputs = translated(references);

  test("those in order have no warning", () => expect(codesOf(samplesOf(references, outputs))).toEqual([]));

  test.for<[string, () => string[]]>([
    ["a reversal", () => outputs.toReversed()],
    ["a shift by 11", () => rotated(outputs, 11)],
    [
      "ids sorted as text",
      () =>
        [...outputs.keys()]
          .map(String)
          .sort()
          .map((id) => outputs[Number(id)]!),
    ],
    ["the last half", () => partlyReversed(outputs, (index) => index >= count / 2)],
    ["the first fifth", () => partlyReversed(outputs, (index) => index < count / 5)],
    ["every fifth line", () => partlyReversed(outputs, (index) => index % 5 === 3)],
    ["another test set", () => translated(english(count, 2))],
  ])("%s is found", ([, misplace]) => {
    expect(codesOf(samplesOf(references, misplace()))).toEqual([CODE]);
  });
});

test("any other order of a few good outputs brings one warning", () => {
  const orders = fc.integer({ min: 5, max: 40 }).chain((count) => {
    const places = [...Array(count).keys()];
    return fc.tuple(fc.constant(count), fc.shuffledSubarray(places, { minLength: 2 }), fc.nat());
  });
  const property = fc.property(orders, ([count, cycle, seed]) => {
    const references = english(count, seed);
    const outputs = translated(references);
    const moved = outputs.map((text, at) => (cycle.includes(at) ? outputs[cycle.at(cycle.indexOf(at) - 1)!]! : text));
    expect([[CODE], ["shifted-lines"]]).toContainEqual(codesOf(samplesOf(references, moved)));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("two swapped lines among 300 are named", () => {
  const references = english(300);
  const outputs = partlyReversed(translated(references), (index) => index === 17 || index === 240);
  expect(warningsOf(samplesOf(references, outputs))).toMatchObject([{ code: CODE, samples: ["17", "240"] }]);
});

test("a shift by one line is told once, as a shift", () => {
  const references = english(30);
  expect(codesOf(samplesOf(references, rotated(translated(references), 1)))).toEqual(["shifted-lines"]);
});

test.for<[string, number, number]>([
  ["zh", 0x4e00, 500],
  ["ja", 0x3041, 80],
  ["ko", 0xac00, 500],
  ["th", 0x0e01, 46],
  ["ru", 0x0430, 32],
])("the order matters in %s too", ([targetLang, first, letters]) => {
  const references = randomLines(first, letters, 20);
  const outputs = references.map((text) => text.slice(3));
  expect(codesOf(samplesOf(references, outputs, { targetLang }))).toEqual([]);
  expect(codesOf(samplesOf(references, outputs.toReversed(), { targetLang }))).toEqual([CODE]);
});

describe("with 20 sentences", () => {
  const references = english(20);
  const outputs = translated(references);

  test("transcripts are checked, whatever their case and punctuation", () => {
    const spoken = outputs.map((text) => text.toUpperCase().replace(".", ""));
    const withTranscripts = (texts: string[]) =>
      samplesOf(references, outputs).map((sample, index) => ({ ...sample, asrText: texts[index] }));
    expect(codesOf(withTranscripts(spoken))).toEqual([]);
    expect(warningsOf(withTranscripts(spoken.toReversed()))).toMatchObject([
      { code: CODE, message: expect.stringMatching(/^The transcripts look out of place/) },
    ]);
  });

  test("any of a sample's references counts", () => {
    const others = english(20, 2);
    const samples = samplesOf(references, outputs).map((it, i) => ({
      ...it,
      references: [others[i]!, references[i]!],
    }));
    expect(codesOf(samples)).toEqual([]);
  });

  test("one language of several is named", () => {
    const russian = randomLines(0x0430, 32, 20);
    const samples = [
      ...samplesOf(references, outputs, { targetLang: "en" }),
      ...samplesOf(russian, russian.toReversed(), { targetLang: "ru" }),
    ];
    expect(warningsOf(samples)).toMatchObject([{ code: CODE, message: expect.stringContaining('in "ru"') }]);
  });

  test("outputs in another script are told as that alone", () => {
    expect(codesOf(samplesOf(references, randomLines(0x0430, 32, 20), { targetLang: "en" }))).toEqual([
      "script-mismatch",
    ]);
  });
});

describe.for([4, 40, 1000])("right input of %i lines has no warning", (count) => {
  const references = english(count);
  const outputs = translated(references);
  const others = english(count, 2);
  const lines = (lineAt: (index: number) => string) => references.map((_, index) => lineAt(index));
  const wordsOf = (texts: string[], index: number, start: number, end?: number) =>
    texts[index]?.split(" ").slice(start, end).join(" ") ?? "";

  test.for<[string, string[], string[]]>([
    ["a weak system", references, lines((i) => `${wordsOf(outputs, i, 0, 3)} ${wordsOf(others, i, 3)}`)],
    [
      "short sentences",
      lines((i) => ["Thank you.", "Yes.", "Sure."][i % 3]!),
      lines((i) => ["Thanks!", "Sure.", "Yes."][i % 3]!),
    ],
    [
      "a template",
      lines((i) => `This is sentence number ${i}.`),
      lines((i) => `Here comes the sentence numbered ${i}.`),
    ],
    ["two sentences throughout", lines((i) => references[i % 2]!), lines((i) => outputs[i % 2]!)],
    ["empty outputs", references, lines((i) => (i % 4 === 0 ? outputs[i]! : ""))],
    ["one phrase for every failure", references, lines((i) => (i % 3 === 0 ? "Thank you for watching." : outputs[i]!))],
    [
      "cuts that are two words late",
      references,
      lines((i) => `${wordsOf(outputs, i, 2)} ${wordsOf(outputs, i + 1, 0, 2)}`),
    ],
  ])("%s", ([, expected, written]) => expect(codesOf(samplesOf(expected, written))).toEqual([]));
});
