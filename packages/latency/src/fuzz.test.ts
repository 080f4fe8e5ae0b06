// Damaged files may be refused, but only with a typed error, and what is accepted must score without NaN.
import { InputError } from "@openstbench/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LONG_TEXT_GRID } from "../test/text-grids.ts";
import { jsonLines } from "../test/traces.ts";
import { formatLogLine, latency, parseLog, parseSegmentation, parseTextGrid, sampleOfLogEntry } from "./index.ts";

const timed = {
  index: 0,
  prediction: "a b",
  delays: [500, 900],
  elapsed: [600, 990],
  reference: "a",
  source_length: 900,
};
const step = {
  id: 0,
  total_audio_processed: 1,
  computation_time: 0.1,
  generated_tokens: ["▁a", "b"],
  deleted_tokens: [],
};
const LOGS = [
  jsonLines({ ...timed, source: ["a.wav"] }, { ...timed, index: 1, source: "a b", prediction_spm: ["▁a", "▁b"] }),
  JSON.stringify([{ ...timed, prediction: "0.wav", durations: [300, 400], intervals: [[500, 300]] }], null, 1),
  jsonLines({ id: 0, metadata: { wav_name: "a.wav" } }, step, { ...step, deleted_tokens: ["b"] }),
  jsonLines({
    segid: 0,
    prediction: "a",
    emission_cu: [-5],
    emission_ca: [9],
    source_length: 9,
    time_to_recording_end: 20,
  }),
];
LOGS.push(...LOGS.slice(0, 3).map((log) => formatLogLine(parseLog(log).entries[0]!)));

const SEGMENTATIONS = [
  "- {duration: 2.0, offset: 0, wav: a.wav}\n- {duration: 1, offset: 2.5, wav: b.wav}\n",
  "- duration: 2\n  offset: 0\n  wav: &name 'a.wav'\n",
  '[{"duration": 2, "offset": 0, "wav": "a.wav"}]',
  "u1 a 0 2.0\n",
  "docid=0,segid=0\n",
];

const VALUES = [
  "null",
  "true",
  "-1",
  "0",
  "0.5",
  "1e8",
  "1e999",
  "NaN",
  "[]",
  "{}",
  '""',
  '"__proto__"',
  "[[1]]",
  '"\\ud800"',
];
const JUNK = [
  ...VALUES,
  "",
  "\n",
  '"',
  "\\",
  "{",
  "}",
  "[",
  "]",
  ",",
  ":",
  "- ",
  "*name",
  "!!binary ",
  "? ",
  "\0",
  "\ufeff",
];

/** A few edits, each of which puts junk in a place or another value in place of one. */
function damaged(texts: readonly string[]) {
  const edit = fc.record({ at: fc.nat(), cut: fc.nat(6), junk: fc.constantFrom(...JUNK), whole: fc.boolean() });
  return fc.tuple(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: 3 })).map(([clean, edits]) =>
    edits.reduce((text, { at, cut, junk, whole }) => {
      const values = [...text.matchAll(/-?[\d.]+|"[^"]*"(?!:)|\[[^[\]]*\]/g)];
      const value = whole ? values[at % values.length] : undefined;
      const start = value?.index ?? at % (text.length + 1);
      return text.slice(0, start) + junk + text.slice(start + (value?.[0].length ?? cut));
    }, clean),
  );
}

function scoreLog(text: string): void {
  const scores = latency(parseLog(text).entries.map(sampleOfLogEntry));
  for (const { score } of Object.values(scores)) expect(Number.isFinite(score ?? 0)).toBe(true);
}

test.for([
  { kind: "logs", texts: LOGS, read: scoreLog },
  { kind: "segmentations", texts: SEGMENTATIONS, read: parseSegmentation },
  { kind: "TextGrids", texts: [LONG_TEXT_GRID], read: parseTextGrid },
])("damaged $kind give only typed errors", async ({ texts, read }) => {
  const outcomes = { read: 0, refused: 0 };
  const property = fc.asyncProperty(damaged(texts), async (text) => {
    try {
      await read(text);
      outcomes.read++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcomes.refused++;
    }
  });
  await fc.assert(property, { numRuns: 3000 });
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(100);
});
