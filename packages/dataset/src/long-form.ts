// Cuts the output for whole recordings into the sentences of the test set.
import { formatSignature, InputError, OptionError, type Sample, type Trace, type Warning } from "@openstbench/core";
import { languagePolicy } from "@openstbench/language-policy";
import { parseSegmentation, recordingName, type SentenceSpan, sentenceTraces } from "@openstbench/latency";
import { type Resegmenter, resegment } from "@openstbench/resegment";
import type { Assembly, Output } from "./assemble.ts";
import type { Column } from "./column.ts";
import { fieldOf } from "./columns/names.ts";
import type { GivenInput, Reading, ScoreInputs } from "./inputs.ts";
import { findMistakes } from "./mistakes.ts";
import { countMatches, hasRepeats, lookUp } from "./pairing/match-ids.ts";
import { pairWith } from "./pairing/pair.ts";
import { chooseRoster, type Roster } from "./pairing/roster.ts";
import { readColumns } from "./read-column.ts";
import type { Log } from "./read-log.ts";
import { readTextFile } from "./text-file.ts";

type Recording = { readonly name: string; readonly spans: SentenceSpan[]; readonly samples: Sample[] };

/** The test set by recording, with what cutting needs. */
type LongForm = { readonly recordings: Recording[]; readonly inputs: ScoreInputs; readonly warnings: Warning[] };

/** With no segmentation file, the whole test set is one recording. */
async function readSpans(testSet: readonly Sample[], file: string | undefined, reading: Reading) {
  if (file === undefined) return testSet.map(() => ({ recording: "all" }));
  const spans = await parseSegmentation(await readTextFile(file, reading), { file });
  const isBlank = ({ references = [] }: Sample) => references.join("").trim() === "";
  if (spans.length <= testSet.length && testSet.slice(spans.length).every(isBlank)) return spans;
  const problem = `found ${spans.length} sentences, but there are ${testSet.length} references`;
  throw new InputError({ file, problem, remedy: "Give one reference for each sentence, in the same order." });
}

/** Tags each sample with its recording, and drops the blank lines that follow the last sentence. */
export async function readLongForm({ testSet, systems }: Assembly, inputs: ScoreInputs, reading: Reading) {
  if (!testSet.some(({ references }) => references?.length)) {
    const problem = "cutting a long output needs the reference sentences";
    throw new OptionError({ problem, remedy: "Give --reference." });
  }
  const spans = await readSpans(testSet, inputs.segments, reading);
  for (const samples of [testSet, ...systems.map((system) => system.samples)]) samples.length = spans.length;
  const recordings: Recording[] = [];
  for (const [position, span] of spans.entries()) {
    const sample = testSet[position]!;
    sample.tags = { recording: span.recording, ...sample.tags };
    if (recordings.at(-1)?.name !== span.recording) recordings.push({ name: span.recording, spans: [], samples: [] });
    recordings.at(-1)!.spans.push(span);
    recordings.at(-1)!.samples.push(sample);
  }
  return { recordings, inputs, warnings: reading.warnings };
}

const minWer = ({ mweralign }: ScoreInputs): Resegmenter => (mweralign === "1.0.1" ? "min-wer-1.0.1" : "min-wer");

type Unit = ScoreInputs["latencyUnit"];

function cut(hypothesis: string, samples: readonly Sample[], method: Resegmenter, unit: Unit) {
  const sentences = samples.map(({ references }) => references?.[0] ?? "");
  const options = { method, unit: unit === "auto" ? undefined : unit, targetLang: samples[0]!.targetLang };
  return { method, ...resegment({ hypothesis, sentences }, options) };
}

const CUT_REVISION = 1;

/** The signature of a log that came already cut. */
export const GIVEN_CUT = formatSignature("resegment", { cut: "given" }, CUT_REVISION);

/** The cut moves every score of the text. The language's usual unit is left out: scores are compared within a language. */
function signatureOfCut(method: Resegmenter, unit: Unit, targetLang: string | undefined, isAcrossRecordings = false) {
  const isUsual = unit === "auto" || unit === languagePolicy(targetLang).latencyUnit;
  const fields = { cut: method, by: isUsual ? undefined : unit, "across-recordings": isAcrossRecordings || undefined };
  return formatSignature("resegment", fields, CUT_REVISION);
}

const unitOf = (output: Trace["output"] | undefined, { latencyUnit }: ScoreInputs): Unit =>
  output?.kind === "text" && output.loggedUnit === "char" ? "char" : latencyUnit;

/** A column's value for each recording, or `undefined` if its `names` are not those of any. */
function pairByRecording<Value>(column: Column<Value>, names: readonly string[], { recordings, warnings }: LongForm) {
  const ids = recordings.map(({ name }) => name);
  const matches = lookUp(ids, names);
  if (countMatches(matches) === 0) return undefined;
  if (hasRepeats(names)) {
    const remedy = "With --segments, give one output for each whole recording.";
    throw new InputError({ file: column.label, problem: "several of its outputs are for the same recording", remedy });
  }
  const sentences = recordings.map(({ samples }) => samples.map(({ id }) => id));
  const roster: Roster = { label: "the segmentation", ids, naming: "stated", sentences };
  return pairWith(roster, { ...column, ids: names }, warnings, matches);
}

function inOrder({ label: file, values }: Log, { recordings, warnings }: LongForm): readonly Sample[] {
  if (values.length !== recordings.length) {
    const problem = `none of its ${values.length} outputs is for a recording such as ${JSON.stringify(recordings[0]!.name)}`;
    throw new InputError({ file, problem, remedy: "Leave out --segments if the system heard one sentence at a time." });
  }
  const message = `${file} shares no recording's name with the segmentation, so they were paired in order.`;
  warnings.push({ code: "paired-by-position", message });
  return values;
}

function cutTrace(trace: Trace, { name, spans, samples }: Recording, methods: Resegmenter[], longForm: LongForm) {
  const { output, sourceLength = Infinity } = trace;
  if (output.kind === "speech") {
    const remedy =
      "Score its latency without --segments, and its quality from a transcript: --asr-text with --segments.";
    throw new OptionError({ problem: "a log of speech output cannot be cut into sentences", remedy });
  }
  if ((spans.at(-1)!.offsetMs ?? 0) > sourceLength) {
    const message = `The segmentation of ${JSON.stringify(name)} runs past the end of the log. Its times must be in seconds.`;
    longForm.warnings.push({ code: "segments-past-recording", message });
  }
  const unit = unitOf(output, longForm.inputs);
  const cutBy = (method: Resegmenter) => cut(output.texts.join(""), samples, method, unit);
  const seen = cutBy(methods[0]!);
  const traces = sentenceTraces(trace, spans, [seen, cutBy(methods[1]!)]);
  return traces.map((sentence, i) => ({ trace: sentence, hypothesis: seen.parts[i] }));
}

/** A log of whole recordings as the output for each sentence, under both cuts. */
export function cutLog(log: Log, longForm: LongForm) {
  const { recordings, inputs } = longForm;
  const names = log.entries.map(({ id, sourceAudio }) => recordingName(sourceAudio ?? id));
  const logged = pairByRecording(log, names, longForm) ?? inOrder(log, longForm);
  const methods: [Resegmenter, Resegmenter] = ["soft", minWer(inputs)];
  if (inputs.resegmenter === "min-wer") methods.reverse();
  const values = recordings.flatMap((recording, i): Partial<Sample>[] => {
    const { trace, absent, sourceLang, targetLang } = logged[i] ?? {};
    const samples = recording.samples.map((sample) => ({ targetLang, ...sample }));
    const outputs = trace
      ? cutTrace(trace, { ...recording, samples }, methods, longForm)
      : samples.map(() => ({ absent }));
    return outputs.map((output) => ({ sourceLang, targetLang, ...output }));
  });
  const first = log.values.find(({ trace }) => trace);
  const targetLang = recordings[0]!.samples[0]!.targetLang ?? first?.targetLang;
  const hypothesis = signatureOfCut(methods[0], unitOf(first?.trace?.output, inputs), targetLang);
  return { values, origins: { hypothesis } };
}

/** One text's lines in their own order, checked before cutting hides where they began. */
async function readLines({ input }: GivenInput, { recordings, inputs, warnings }: LongForm) {
  const reading = { encoding: inputs.encoding, warnings };
  const columns = await readColumns([{ input, field: fieldOf("hypothesis")! }], undefined, reading);
  const roster = chooseRoster([], columns);
  const texts = pairWith(roster, columns[0] as Column<string | undefined>, warnings);
  const { targetLang } = recordings[0]!.samples[0]!;
  const samples = roster.ids.map((id, index) => ({ id, hypothesis: texts[index], targetLang }));
  warnings.push(...findMistakes({ name: "", samples }, false));
  while (samples.length > recordings.length && samples.at(-1)!.hypothesis?.trim() === "") samples.pop();
  return { ids: samples.map(({ id }) => id), values: samples.map(({ hypothesis }) => hypothesis) };
}

/** Unsegmented text as a text for each sentence. It has a line for each recording, or their names as its ids. */
export async function cutText(given: GivenInput, index: number, longForm: LongForm): Promise<Output> {
  const { recordings, inputs, warnings } = longForm;
  const label = typeof given.input === "string" ? given.input : `${given.field.name}-${index + 1}`;
  const { ids, values: lines } = await readLines(given, longForm);
  const method = inputs.resegmenter === "soft" ? "soft" : minWer(inputs);
  const sentences = recordings.flatMap(({ samples }) => samples);
  const partsOf = (text: string | undefined, samples: readonly Sample[]): (string | undefined)[] =>
    text === undefined ? samples.map(() => undefined) : cut(text, samples, method, inputs.latencyUnit).parts;
  const outputOf = (values: readonly unknown[], origin?: string) => {
    return { ...given, input: label, isRecorded: true, values, origins: { [given.field.name]: origin } };
  };

  const names = ids.some((id, position) => id !== String(position)) ? ids.map(recordingName) : [];
  const byName = pairByRecording({ label, values: lines, pairing: "stated" }, names, longForm);
  const texts = byName ?? (lines.length === recordings.length ? lines : undefined);
  if (!texts && lines.length === sentences.length && inputs.resegmenter === undefined) {
    const message = `${label} has a line for each sentence, and was left as it is. --resegmenter cuts it anew.`;
    warnings.push({ code: "already-segmented", message });
    return outputOf(lines);
  }
  const isAcrossRecordings = !texts && recordings.length > 1;
  if (isAcrossRecordings) {
    const message = `${label} has ${lines.length} lines for ${recordings.length} recordings, so it was cut as one text.`;
    warnings.push({ code: "no-recording-boundaries", message });
  }
  const parts = texts
    ? recordings.flatMap(({ samples }, i) => partsOf(texts[i], samples))
    : partsOf(lines.join(" "), sentences);
  return outputOf(parts, signatureOfCut(method, inputs.latencyUnit, sentences[0]!.targetLang, isAcrossRecordings));
}
