import { InputError, type Sample, type Warning } from "@openstbench/core";
import { type LogEntry, recordingName } from "@openstbench/latency";
import type { Log } from "./read-logs.ts";

/** For each of a log's entries, the position of its sample in the test set, if it has one. */
type Places = readonly (number | undefined)[];

/** `entries` is there when the samples came from logs. */
export type TestSet = { readonly samples: readonly Sample[]; readonly entries?: readonly LogEntry[] };

const isNumbered = ({ id, index }: LogEntry) => id === String(index);

const clipName = (audio: unknown) => (typeof audio === "string" ? recordingName(audio) : undefined);

function placesBy(wanted: readonly (string | undefined)[], offered: readonly (string | undefined)[]): Places {
  const positions = new Map(offered.map((name, position) => [name, position]));
  const isAmbiguous = positions.size < offered.length || new Set(wanted).size < wanted.length;
  return wanted.map((name) => (isAmbiguous || name === undefined ? undefined : positions.get(name)));
}

const countFound = (places: Places) => places.filter((place) => place !== undefined).length;

/** Ids that only count from 0 say nothing: `1.wav` is not sample 1 for that. */
function placesByName(entries: readonly LogEntry[], testSet: readonly Sample[]): Places | undefined {
  const offered = [testSet.map(({ sourceAudio }) => clipName(sourceAudio))];
  if (testSet.some(({ id }, position) => id !== String(position))) offered.unshift(testSet.map(({ id }) => id));
  const wanted = [entries.map(({ sourceAudio }) => clipName(sourceAudio))];
  if (!entries.every(isNumbered)) wanted.unshift(entries.map(({ id }) => id));
  const candidates = wanted.flatMap((names) => offered.map((others) => placesBy(names, others)));
  const best = candidates.reduce((most, next) => (countFound(next) > countFound(most) ? next : most));
  const isByChance =
    entries.length === testSet.length && best.some((place, i) => place === undefined && /^\d+$/.test(entries[i]!.id));
  return countFound(best) === 0 || isByChance ? undefined : best;
}

function placesByIndex({ file, entries }: Log, size: number): Places {
  if (entries.length === size) return entries.map((_, position) => position);
  if (entries.every(({ index }) => index < size) && entries.every(isNumbered)) {
    return entries.map(({ index }) => index);
  }
  throw new InputError({
    file,
    problem: `found ${entries.length} samples, but the other inputs have ${size}, and no names in common with them`,
    remedy: "Give the inputs that the system was run on. If the log holds whole recordings, give --segments.",
  });
}

/** Logs know each other's samples by source clip or by id, so that runs which stopped at different places still pair. */
function placesAmong(entries: readonly LogEntry[], others: readonly LogEntry[]): Places | undefined {
  const keys = [({ sourceAudio }: LogEntry) => clipName(sourceAudio), ({ id }: LogEntry) => id];
  return keys.map((key) => placesBy(entries.map(key), others.map(key))).find((places) => countFound(places) > 0);
}

/** The test set when there is nothing but logs: the samples that any of them has. */
export function testSetOfLogs(logs: readonly Log[]): TestSet {
  const members: { entry: LogEntry; sample: Sample }[] = [];
  for (const { entries, samples } of logs.toSorted((a, b) => b.entries.length - a.entries.length)) {
    const known = members.map(({ entry }) => entry);
    const places = placesAmong(entries, known);
    if (places === undefined && entries.length === known.length && !entries.every(isNumbered)) continue;
    if (places === undefined && known.length > 0 && entries.every(isNumbered) && !known.every(isNumbered)) continue;
    const ids = new Set(known.map(({ id }) => id));
    for (const [i, entry] of entries.entries()) {
      if (places?.[i] === undefined && !ids.has(entry.id)) members.push({ entry, sample: samples[i]! });
    }
  }
  members.sort((a, b) => a.entry.index - b.entry.index);
  return { samples: members.map(({ sample }) => sample), entries: members.map(({ entry }) => entry) };
}

function checkReferences(
  log: Log,
  paired: readonly (Sample | undefined)[],
  testSet: readonly Sample[],
  warnings: Warning[],
) {
  const agreements = testSet.flatMap(({ references }, position) => {
    const logged = paired[position]?.references?.[0]?.trim();
    return logged && references?.length ? [references.some((reference) => reference.trim() === logged)] : [];
  });
  if (agreements.filter(Boolean).length * 2 >= agreements.length) return;
  const message = `${log.file}: most of its own references differ from those that are scored. Are they in the same order?`;
  warnings.push({ code: "references-differ", message });
}

/** A log's samples in the test set's order: paired by name where both have names, and otherwise by position. */
export function pairLog(log: Log, { samples: testSet, entries }: TestSet, warnings: Warning[]): (Sample | undefined)[] {
  const byName = entries ? placesAmong(log.entries, entries) : placesByName(log.entries, testSet);
  const places = byName ?? placesByIndex(log, testSet.length);
  if (byName === undefined && log.format === "simulstream" && places.length > 1) {
    const message = `${log.file} shares no names with the other inputs, so its streams were paired in the order they began.`;
    warnings.push({ code: "paired-by-position", message });
  }
  const paired = testSet.map((): Sample | undefined => undefined);
  for (const [i, place] of places.entries()) if (place !== undefined) paired[place] = log.samples[i];

  const lacking = testSet.filter((_, position) => paired[position] === undefined).map(({ id }) => id);
  if (lacking.length > 0) {
    const hint = lacking.length > places.length ? " If it holds whole recordings, give --segments." : "";
    const message = `${log.file} has nothing for ${lacking.length} of ${testSet.length} samples.${hint}`;
    warnings.push({ code: "unmatched-samples", message, samples: lacking });
  }
  if (countFound(places) < places.length) {
    const message = `${log.file}: left out ${places.length - countFound(places)} that the other inputs do not have.`;
    warnings.push({ code: "unmatched-inputs", message });
  }
  checkReferences(log, paired, testSet, warnings);
  return paired;
}
