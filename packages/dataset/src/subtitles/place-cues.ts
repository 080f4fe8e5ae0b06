// A system divides its subtitles in its own way. Each of its cues goes to the sample that is shown at that time.
import { type Cue, formatSignature, type Sample, type SubtitlePair, skipForError } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import type { SentenceSpan } from "@openstbench/latency";
import type { Column } from "../column.ts";
import { joinPieces } from "../formats/join-pieces.ts";
import type { GivenInput, Reading } from "../inputs.ts";
import { UnreadCell } from "../mutable-sample.ts";
import { pairWith } from "../pairing/pair.ts";
import type { Roster } from "../pairing/roster.ts";

/** What a system's subtitles add to a sample. */
export type PlacedCues =
  { readonly hypothesisCues: readonly Cue[]; readonly wholeSubtitles?: SubtitlePair } | UnreadCell;

/** The samples, and where each lies. */
export type TimeLine = { readonly testSet: readonly Sample[]; readonly spans: readonly SentenceSpan[] | undefined };

const CUT_BY_TIME = formatSignature("resegment", { cut: "time" }, 1);

export const isTimed = (spans: TimeLine["spans"]) => Boolean(spans?.every(({ offsetMs }) => offsetMs !== undefined));

/** For each cue, the span that its middle lies in, or else the nearest. With no times, cues are dealt out in order. */
function nearestSpans(cues: readonly Cue[], spans: readonly SentenceSpan[]): number[] {
  if (!isTimed(spans)) return cues.map((_, index) => Math.floor((index * spans.length) / cues.length));
  const sorted = spans
    .map(({ offsetMs = 0, durationMs = 0 }, index) => ({ index, startMs: offsetMs, endMs: offsetMs + durationMs }))
    .sort((a, b) => a.startMs - b.startMs);
  return cues.map(({ startMs, endMs }, at) => {
    // Two speakers' cues can be shown at once, so a cue with the very times of its counterpart stays with it.
    if (spans[at]?.offsetMs === startMs && spans[at].durationMs === endMs - startMs) return at;
    const middleMs = (startMs + endMs) / 2;
    let [low, high] = [0, sorted.length - 1];
    while (low < high) {
      const probe = Math.ceil((low + high) / 2);
      if (sorted[probe]!.startMs <= middleMs) low = probe;
      else high = probe - 1;
    }
    const [before, after] = [sorted[low]!, sorted[low + 1]];
    return (after && after.startMs - middleMs < middleMs - before.endMs ? after : before).index;
  });
}

/** The system's cues for each of the test set's recordings. One file beside one other needs no name. */
function cuesOfRecordings(
  recordings: Map<string, number[]>,
  testSet: TimeLine["testSet"],
  column: Column,
  reading: Reading,
) {
  const own = groupedBy(column.cues!.keys(), (index) => column.spans![index]!.recording);
  const values = [...own.values()].map((indices) => indices.map((index) => column.cues![index]!));
  if (recordings.size === 1 && own.size === 1) return values;
  const sentences = [...recordings.values()].map((rows) => rows.map((row) => testSet[row]!.id));
  const roster: Roster = { label: "the test set", ids: [...recordings.keys()], naming: "stated", sentences };
  return pairWith(
    roster,
    { label: column.label, values, ids: [...own.keys()], pairing: "folder", isOutput: true },
    reading,
  ).values;
}

/** What each sample gets of `column`. Those of a recording that it lacks get nothing. */
function placeCues({ testSet, spans }: TimeLine, column: Column, reading: Reading) {
  const recordings = groupedBy(testSet.keys(), (row) => spans?.[row]?.recording ?? "");
  const given =
    isTimed(spans) || recordings.size > 1 ? cuesOfRecordings(recordings, testSet, column, reading) : [column.cues];
  const placed: (Exclude<PlacedCues, UnreadCell> | undefined)[] = testSet.map(() => undefined);
  for (const [index, rows] of [...recordings.values()].entries()) {
    const hypothesis = given[index];
    if (hypothesis === undefined) continue;
    const reference = rows.flatMap((row) => testSet[row]!.referenceCues ?? []);
    const whole = reference.length > 0 && { wholeSubtitles: { hypothesis, reference } };
    const homes = nearestSpans(
      hypothesis,
      rows.map((row) => spans?.[row] ?? { recording: "" }),
    );
    const byHome = groupedBy(hypothesis.keys(), (at) => homes[at]);
    for (const [home, row] of rows.entries())
      placed[row] = { hypothesisCues: (byHome.get(home) ?? []).map((at) => hypothesis[at]!), ...whole };
  }
  return placed;
}

/** The same beside texts that were paired or cut in another way. A fault then costs only the subtitle metrics. */
export function placeCuesIfPossible(timeLine: TimeLine, column: Column, reading: Reading): (PlacedCues | undefined)[] {
  try {
    return placeCues(timeLine, column, { ...reading, warnings: [] });
  } catch (error) {
    const skip = skipForError(error);
    return timeLine.testSet.map(() => new UnreadCell(skip));
  }
}

/** A system's cues and, by their times alone, its texts. */
export function pairByTime(timeLine: TimeLine, column: Column, reading: Reading) {
  const cues = placeCues(timeLine, column, reading);
  const values = cues.map((own) => own && joinPieces(own.hypothesisCues.flatMap(({ lines }) => lines)));
  return { cues, values, origins: { hypothesis: CUT_BY_TIME } };
}

/** Whether an input is a system's subtitles. */
export const hasCues = ({ field }: GivenInput, { cues }: Column): boolean =>
  field.name === "hypothesis" && cues !== undefined;
