import { InputError } from "@openstbench/core";
import { expect, test } from "vitest";
import { LONG_TEXT_GRID } from "../test/text-grids.ts";
import { parseTextGrid } from "./text-grid.ts";

const WORDS = [
  { word: "5", startMs: 250, endMs: 500 },
  { word: 'say "no"', startMs: 500, endMs: 1000 },
];

test("reads the words of a long and of a short TextGrid", () => {
  const short = LONG_TEXT_GRID.replace(/^.*:$/gm, "").replace(/^(?!File|Object).* = /gm, "");
  expect(parseTextGrid(LONG_TEXT_GRID)).toEqual(WORDS);
  expect(parseTextGrid(short)).toEqual(WORDS);
});

test.for(["", "hello", LONG_TEXT_GRID.slice(0, -40), LONG_TEXT_GRID.replace("words", "tones")])(
  "refuses a broken one (%#)",
  (text) => {
    expect(() => parseTextGrid(text)).toThrow(InputError);
  },
);
