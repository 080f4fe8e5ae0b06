import { expect, test } from "vitest";
import { Patience } from "./patience.ts";

/** At a time, a text, or speech at a level. */
type Came = [atMs: number, what: string | number];

const SOURCE_END_MS = 3000;
const PROMPT: Came[] = [
  [1000, "Tag"],
  [1500, 0.3],
];

test.for<[string, Came[], number]>([
  ["nothing has come", [], 23_000],
  ["only text has come", [[1000, "Tag"]], 23_000],
  [
    "only speech has come",
    [
      [1000, 0.3],
      [2000, " "],
    ],
    23_000,
  ],
  [
    "only text and a hiss under -60 dBFS have come",
    [
      [1000, "Tag"],
      [4000, 0.0009],
    ],
    23_000,
  ],
  ["both came before the source ended", PROMPT, 8000],
  ["more came after it", [...PROMPT, [4000, 0.1]], 9000],
  ["zeros, and a hiss 40 dB under the speech, came after it", [...PROMPT, [4000, 0], [5000, 0.003]], 8000],
  [
    "the first output took 8 s",
    [
      [8000, "Tag"],
      [8000, 0.3],
    ],
    20_000,
  ],
  ["there was a pause of a minute", [...PROMPT, [61_500, 0.3]], 81_500],
])("the wait's end when %s", ([, outputs, endMs]) => {
  const patience = new Patience();
  for (const [atMs, what] of outputs) {
    if (typeof what === "string") patience.noteText(what, atMs);
    else patience.noteSpeech({ samples: new Float32Array(240).fill(what), sampleRate: 24_000 }, atMs);
  }
  expect(patience.endsAtMs(SOURCE_END_MS)).toBe(endMs);
});
