// The test set by recording, for cutting the output for whole recordings into its sentences.

import { InputError, OptionError, type Sample } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { parseSegmentation, type SentenceSpan } from "@openstbench/latency";
import { type Assembly, rosterOfSamples } from "../assemble.ts";
import type { Column } from "../column.ts";
import { statOf } from "../folder.ts";
import type { Reading, ScoreInputs } from "../inputs.ts";
import { countMatches, hasRepeats, matchNames } from "../pairing/match-ids.ts";
import { inOrderOf, reportUnmatched } from "../pairing/pair.ts";
import type { Roster } from "../pairing/roster.ts";
import { readCells } from "../read-column.ts";
import { readText } from "../text-file.ts";

export type Recording = { readonly name: string; readonly spans: SentenceSpan[]; readonly samples: Sample[] };

export type LongForm = {
  readonly recordings: Recording[];
  readonly byRecording: Roster;
  readonly bySentence: Roster;
  readonly inputs: ScoreInputs;
  readonly reading: Reading;
};

const spansRead = new WeakMap<Reading, Promise<readonly SentenceSpan[]>>();

/** The segmentation of one reading, read once, since it may come from a pipe. */
export function spansInFile(file: string, reading: Reading): Promise<readonly SentenceSpan[]> {
  if (!spansRead.has(reading)) spansRead.set(reading, readSegmentation(file, reading));
  return spansRead.get(reading)!;
}

/** Subtitles say where their sentences lie, as a segmentation does. */
async function readSegmentation(file: string, reading: Reading): Promise<readonly SentenceSpan[]> {
  const isSubtitles = /\.(srt|vtt)(\.gz)?$/i.test(file) || statOf(file)?.isDirectory();
  const spans = isSubtitles ? (await readCells(file, "reference", { ...reading, warnings: [] })).spans : undefined;
  return spans ?? parseSegmentation(await readText(file, reading), { file });
}

/** With no segmentation, the references' own documents or cues serve. Without those, the test set is one recording. */
async function readSpans({ testSet, spans: own }: Assembly, file: string | undefined, reading: Reading) {
  if (file === undefined) return own ?? testSet.map(() => ({ recording: "all" }));
  const spans = await spansInFile(file, reading);
  const isBlank = ({ references = [] }: Sample) => references.join("").trim() === "";
  if (spans.length <= testSet.length && testSet.slice(spans.length).every(isBlank)) return spans;
  const problem = `found ${spans.length} sentences, but there are ${testSet.length} references`;
  throw new InputError({ file, problem, remedy: "Give one reference for each sentence, in the same order." });
}

/** Tags each sample with its recording, and drops the blank lines that follow the last sentence. */
export async function readLongForm(assembly: Assembly, inputs: ScoreInputs, reading: Reading): Promise<LongForm> {
  const { testSet, systems } = assembly;
  if (!testSet.some(({ references }) => references?.length)) {
    const problem = "cutting a long output needs the reference sentences";
    throw new OptionError({ problem, remedy: `Give ${optionWord("references")}.` });
  }
  const spans = await readSpans(assembly, inputs.segments, reading);
  for (const samples of [testSet, ...systems.map((system) => system.samples)]) samples.length = spans.length;
  const recordings: Recording[] = [];
  for (const [position, span] of spans.entries()) {
    const sample = testSet[position]!;
    for (const own of [sample, ...systems.map(({ samples }) => samples[position]!)]) {
      own.tags = { recording: span.recording, ...own.tags };
    }
    if (recordings.at(-1)?.name !== span.recording) recordings.push({ name: span.recording, spans: [], samples: [] });
    recordings.at(-1)!.spans.push(span);
    recordings.at(-1)!.samples.push(sample);
  }
  const byRecording: Roster = {
    label: inputs.segments ? "the segmentation" : "the test set",
    ids: recordings.map(({ name }) => name),
    naming: "stated",
    sentences: recordings.map(({ samples }) => samples.map(({ id }) => id)),
  };
  return { recordings, byRecording, bySentence: rosterOfSamples(assembly), inputs, reading };
}

/** A column's value for each recording, or `undefined` if its `names` are not those of any. */
export function pairByName<Value>(column: Column<Value>, names: readonly string[], { byRecording, reading }: LongForm) {
  const matches = matchNames(byRecording.ids, [...new Set(names)], true);
  if (countMatches(matches) === 0) return undefined;
  if (hasRepeats(names)) {
    const remedy = `With ${optionWord("segments")}, give one output for each whole recording.`;
    throw new InputError({ file: column.label, problem: "several of its outputs are for the same recording", remedy });
  }
  reportUnmatched(byRecording, { ...column, ids: names }, matches, reading);
  return inOrderOf(byRecording, column.values, matches);
}
