import fc from "fast-check";
import { expect, test } from "vitest";
import { spokenEnds } from "./spoken.ts";

const untimed = (text: string) => ({ text, offsetMs: 0, durationMs: 0 });

/** A bar stands for a long pause. */
function cut(transcript: string, sentences: string[], targetLang = "en") {
  const words = transcript
    .split(/(?= [^|])/)
    .map((text) => ({ text: text.replace(" |", ""), pauseAfterMs: text.endsWith("|") ? 900 : 0 }));
  const ends = spokenEnds(words, sentences.map(untimed), targetLang);
  return ends.map((end, i) =>
    words
      .slice(ends[i - 1] ?? 0, end)
      .map(({ text }) => text)
      .join("")
      .trim(),
  );
}

const SENTENCES = ["THE TRAIN LEAVES AT NINE", "WE NEED TWO TICKETS", "THE RIVER RUNS NORTH"];

test.for([
  {
    how: "by its words, with no pause or stop",
    parts: ["the train leaves at nine", "we need two tickets", "the river runs north"],
    joint: " ",
  },
  {
    how: "at its pauses where the words are free",
    parts: ["Departure is at 9.", "Two tickets are what we must have.", "Northwards goes the river."],
    joint: " | ",
  },
  {
    how: "with no misheard word for a sentence that was dropped",
    parts: ["The train leaves at nine to night.", "", "A driver runs north."],
    joint: " | ",
  },
])("a transcript is cut $how", ({ parts, joint }) => {
  expect(cut(parts.filter(Boolean).join(joint), SENTENCES)).toEqual(parts);
});

test("where the words do not tell which sentence was dropped, the times do", () => {
  const sentences = ["thank you all", "it rained", "the crops failed", "thank you"].map((text, i) => ({
    text,
    offsetMs: 5000 * i,
    durationMs: 1000,
  }));
  const saying = (...said: [string, number][]) =>
    said.map(([text, startMs]) => ({ text, startMs, pauseAfterMs: 3000 }));
  expect(spokenEnds(saying(["Thank you.", 17_000]), sentences)).toEqual([0, 0, 0, 1]);
  expect(
    spokenEnds(saying(["Cheers, folks.", 2000], ["No harvest.", 12_000], ["Much obliged.", 17_000]), sentences),
  ).toEqual([1, 1, 2, 3]);
});

/** Each stretch of words starts at its time, and a word takes 300 ms. */
function heardAs(...stretches: [startMs: number, text: string][]) {
  const words = stretches.flatMap(([fromMs, said]) =>
    said.split(" ").map((text, i) => ({ text, startMs: fromMs + 300 * i })),
  );
  return words.map((word, i) => ({ ...word, pauseAfterMs: (words[i + 1]?.startMs ?? Infinity) - word.startMs - 300 }));
}

const fiveSecondsApart = (...texts: string[]) =>
  texts.map((text, i) => ({ text, offsetMs: 5000 * i, durationMs: 300 * text.split(" ").length }));

test("a sentence that was wholly misheard keeps the words that were said at its time", () => {
  const sentences = fiveSecondsApart("the train leaves at nine", "thou also thou also", "the river runs north");
  const words = heardAs(
    [2000, "The train leaves at nine. Him,"],
    [7000, "Da und so."],
    [12_000, "The river runs north."],
  );
  expect(spokenEnds(words, sentences)).toEqual([6, 9, 13]);
});

test("a word said before a sentence's first is part of that sentence", () => {
  const sentences = fiveSecondsApart("the train leaves at nine", "we need two tickets");
  const words = heardAs([2000, "The train leaves at nine."], [6400, "Well,"], [7000, "we need two tickets."]);
  expect(spokenEnds(words, sentences)).toEqual([5, 10]);
});

test("a backlog of several sentences is followed by their words", () => {
  const texts = ["red apples", "green pears", "blue plums", "dark cherries", "ripe melons"];
  const sentences = texts.map((text, i) => ({ text, offsetMs: 2000 * i, durationMs: 1500 }));
  const words = ["Red fruit.", "Some pears.", "Other things.", "Dark berries.", "Big melons."].map((text, i) => ({
    text,
    startMs: 2000 * i + 7000,
    pauseAfterMs: 700,
  }));
  expect(spokenEnds(words, sentences)).toEqual([1, 2, 3, 4, 5]);
});

test("Chinese is matched by character, and cut between the recogniser's words", () => {
  expect(cut("火车 九点 出发 我们 需要 车票", ["火车九点开。", "我们要两张票。"], "zh")).toEqual([
    "火车 九点 出发",
    "我们 需要 车票",
  ]);
});

test("every word goes to one sentence, in order", () => {
  const text = fc.array(fc.constantFrom("a", "b.", "cd", ",", "", "字")).map((words) => words.join(" "));
  const word = fc.record({ text, pauseAfterMs: fc.nat(1000) });
  fc.assert(
    fc.property(fc.array(word), fc.array(text, { minLength: 1 }), (words, sentences) => {
      const ends = spokenEnds(words, sentences.map(untimed));
      expect([ends.length, ends.at(-1)]).toEqual([sentences.length, words.length]);
      expect(ends).toEqual(ends.toSorted((a, b) => a - b));
    }),
  );
});
