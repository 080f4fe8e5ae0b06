import fc from "fast-check";
import { expect, test } from "vitest";
import { spokenEnds } from "./spoken.ts";

/** A bar stands for a long pause. */
function cut(transcript: string, sentences: string[], targetLang = "en") {
  const words = transcript
    .split(/(?= [^|])/)
    .map((text) => ({ text: text.replace(" |", ""), pauseAfterMs: text.endsWith("|") ? 900 : 0 }));
  const ends = spokenEnds(words, sentences, targetLang);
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
      const ends = spokenEnds(words, sentences);
      expect([ends.length, ends.at(-1)]).toEqual([sentences.length, words.length]);
      expect(ends).toEqual(ends.toSorted((a, b) => a - b));
    }),
  );
});
