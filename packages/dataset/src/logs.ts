// Adds streaming logs, tracks, long recordings and TextGrids to the systems that the other inputs gave.
import { type AudioInput, OptionError, type Sample, type Warning } from "@openstbench/core";
import { ALL_FIELDS, isOutputField, optionWord } from "@openstbench/core/internal";
import { type Assembly, addOutputs, rosterOfSamples } from "./assemble.ts";
import type { GivenInput, Reading, ScoreInputs } from "./inputs.ts";
import { GIVEN_CUT } from "./long-form/cut.ts";
import { cutLog } from "./long-form/cut-log.ts";
import { cutText } from "./long-form/cut-text.ts";
import { readLongForm } from "./long-form/recordings.ts";
import { readTrack, type TrackOutput, takeWholeClips, uncutRecordings } from "./long-form/tracks.ts";
import { fieldsIn, fillGaps, markAbsent, TEST_SET_FIELDS } from "./mutable-sample.ts";
import { rosterOfLogs } from "./pairing/log-roster.ts";
import { matchByEvidence, pairWith } from "./pairing/pair.ts";
import type { Roster } from "./pairing/roster.ts";
import { type Log, readLog } from "./read-log.ts";
import { addWordTimes } from "./text-grids.ts";

const TRACE = ALL_FIELDS.find(({ name }) => name === "trace")!;

type PairedLog = Pick<TrackOutput, "origins" | "tracks"> & {
  readonly values: readonly (Partial<Sample> | undefined)[];
  /** Of a log of speech, for each recording. */
  readonly sources?: readonly (AudioInput | undefined)[];
};

/** A source that is longer than this is a whole recording, not a sentence. */
const LONGEST_UTTERANCE_MS = 120_000;

/** `uncut` are the texts and clips of whole recordings. Gives the latency metrics' settings, and the audio to cut. */
export async function addRecordings(
  assembly: Assembly,
  uncut: readonly GivenInput[],
  given: ScoreInputs,
  reading: Reading,
) {
  const { warnings } = reading;
  const logs: Log[] = [];
  for (const path of given.logs ?? []) logs.push(await readLog(path, given, reading));
  checkClocks(logs, warnings);
  const inputs = { ...given, latencyUnit: given.latencyUnit ?? recordedUnit(logs) };
  const hasTimes = inputs.segments || assembly.spans?.[0]?.offsetMs !== undefined;
  if (inputs.resegmenter && !hasTimes && logs.length > 0) {
    const remedy = `Give ${optionWord("segments")}.`;
    throw new OptionError({ problem: "cutting a log needs the times of its sentences", remedy });
  }
  const cuts = inputs.segments || inputs.resegmenter || inputs.tracks?.length;
  const longForm = cuts ? await readLongForm(assembly, inputs, reading) : undefined;
  const roster = assembly.roster ? rosterOfSamples(assembly) : takeTestSet(logs, assembly, inputs, reading);
  let loggedSources: readonly (AudioInput | undefined)[] | undefined = inputs.tracks?.length ? [] : undefined;
  const outputs = logs.map((log): TrackOutput => {
    const isCut = log.entries.some(({ trace }) => trace?.sentence);
    if (!longForm && !isCut) checkLengths(log, warnings);
    const paired: PairedLog = longForm && !isCut ? cutLog(log, longForm) : pairLog(log, roster, assembly, reading);
    const { values, origins, tracks, sources } = paired;
    loggedSources = sources?.map((source, i) => loggedSources?.[i] ?? source) ?? loggedSources;
    const hasText = values.some((it) => it?.hypothesis !== undefined && it.trace?.output.kind !== "speech");
    const supplies = { field: TRACE, isRecorded: true, hasText, hasTrack: tracks !== undefined };
    return { name: log.name, input: log.label, ...supplies, values, origins, tracks };
  });
  const logged = outputs.map(({ values }) => values as readonly (Partial<Sample> | undefined)[]);
  const clips = uncut.filter(({ field }) => field.kind === "clip");
  const texts = uncut.filter((input) => !clips.includes(input));
  for (const track of inputs.tracks ?? []) outputs.push(await readTrack(track, longForm!));
  for (const [index, text] of texts.entries()) outputs.push(await cutText(text, index, longForm!));
  const sources = longForm ? await takeWholeClips(clips, loggedSources, longForm) : [];
  if (longForm && outputs.length === 0 && clips.length === 0) {
    const remedy = `Give ${optionWord("logs")}, ${optionWord("tracks")}, ${optionWord("hypotheses")} or ${optionWord("asrTexts")}.`;
    throw new OptionError({ problem: "there is no output to cut", remedy });
  }
  assembly.systems = assembly.systems.filter(({ samples }) => fieldsIn(samples).some(isOutputField));
  const systemOf = addOutputs(assembly, outputs);
  if (!longForm)
    excuseUnsent(
      assembly,
      logged,
      outputs.map((output) => systemOf.get(output)!),
    );
  // What a log knows of the test set, such as its references, serves every system.
  for (const known of [assembly.testSet, ...logged]) {
    for (const { samples } of assembly.systems) {
      for (const [index, sample] of samples.entries()) fillGaps(sample, known[index], TEST_SET_FIELDS);
    }
  }
  if (longForm || logs.some(({ entries }) => entries.some(({ recording }) => recording !== undefined))) {
    for (const system of assembly.systems) system.resampleBy = "recording";
  }
  for (const folder of inputs.textGrids ?? []) await addWordTimes(assembly, folder, reading);
  const recordings = longForm && uncutRecordings(longForm, sources, systemOf);
  return { latency: { unit: inputs.latencyUnit, mweralign: inputs.mweralign }, ...(recordings && { recordings }) };
}

/**
 * A sample that no log has, and whose clip the test set lacks, could be sent to nobody, and is held against none of
 * `loggers`. Where all clips are lacking they are only elsewhere, which excuses nothing.
 */
function excuseUnsent(
  { testSet, systems }: Assembly,
  logged: readonly PairedLog["values"][],
  loggers: readonly string[],
): void {
  if (!testSet.some(({ sourceAudio }) => sourceAudio !== undefined)) return;
  for (const { samples } of systems.filter(({ name }) => loggers.includes(name))) {
    const outputFields = fieldsIn(samples).filter(isOutputField);
    for (const [index, sample] of samples.entries()) {
      const reason = testSet[index]?.absent?.sourceAudio?.reason;
      if (reason === undefined || logged.some((values) => values[index]?.trace)) continue;
      for (const field of outputFields.filter((it) => sample[it] === undefined))
        markAbsent(sample, field, { skipped: "source-missing", reason });
    }
  }
}

/** With no other inputs, the logs are the test set. */
function takeTestSet(
  logs: readonly Log[],
  assembly: Assembly,
  { sourceLang, targetLang }: ScoreInputs,
  reading: Reading,
): Roster {
  const { roster, samples } = rosterOfLogs(logs, reading);
  const inLanguages = (id: string) => fillGaps({ id }, { sourceLang, targetLang });
  assembly.testSet = samples.map((sample) => fillGaps(inLanguages(sample.id), sample, TEST_SET_FIELDS));
  return roster;
}

function pairLog(log: Log, roster: Roster, { testSet }: Assembly, reading: Reading) {
  const { warnings } = reading;
  const { values } = pairWith(roster, log, reading);
  if (log.format === "simulstream" && log.ids.length > 1 && !matchByEvidence(roster, log, { warnings: [] })) {
    const message = `${log.label} shares no names with the other inputs, so its streams were paired in the order they began.`;
    warnings.push({ code: "paired-by-position", message });
  }
  const agreements = testSet.flatMap(({ references }, position) => {
    const logged = values[position]?.references?.[0]?.trim();
    return logged && references?.length ? [references.some((reference) => reference.trim() === logged)] : [];
  });
  if (agreements.filter(Boolean).length * 2 < agreements.length) {
    const message = `${log.label}: most of its own references differ from those that are scored. Are they in the same order?`;
    warnings.push({ code: "references-differ", message });
  }
  return { values, origins: log.format === "omnisteval" ? { hypothesis: GIVEN_CUT, trace: GIVEN_CUT } : {} };
}

function checkLengths({ label, entries }: Log, warnings: Warning[]): void {
  if (!entries.every(({ trace }) => (trace?.sourceLength ?? 0) > LONGEST_UTTERANCE_MS)) return;
  const message = `${label} holds whole recordings, where AL and its like mean little. Give ${optionWord("segments")} and ${optionWord("references")}.`;
  warnings.push({ code: "whole-recordings", message });
}

function checkClocks(logs: readonly Log[], warnings: Warning[]): void {
  const clocks = logs.flatMap(({ label, entries }) => {
    const clock = entries.find(({ trace }) => trace?.clock)?.trace?.clock;
    return clock === undefined ? [] : [{ label, clock }];
  });
  if (new Set(clocks.map(({ clock }) => clock)).size < 2) return;
  const listed = clocks.map(({ label, clock }) => `${label}: ${clock}`).join("; ");
  const message = `The logs keep time differently, so their computation-aware figures cannot be compared (${listed}).`;
  warnings.push({ code: "mixed-clocks", message });
}

/** The unit that our own logs were recorded with, where it was not the language's. */
function recordedUnit(logs: readonly Log[]): ScoreInputs["latencyUnit"] {
  const units = new Set(logs.flatMap(({ entries }) => entries.flatMap(({ unit }) => unit ?? [])));
  if (units.size <= 1) return [...units][0];
  const remedy = `Choose one with ${optionWord("latencyUnit")}.`;
  throw new OptionError({ problem: "the logs were recorded in different units", remedy });
}
