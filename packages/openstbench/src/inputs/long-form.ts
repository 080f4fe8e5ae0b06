// Cuts the output for whole recordings into the sentences of the test set.
import { formatSignature, InputError, OptionError, type Sample, type Trace, type Warning } from "@openstbench/core";
import { readTextFile } from "@openstbench/dataset";
import { languagePolicy } from "@openstbench/language-policy";
import { parseSegmentation, recordingName, type SentenceSpan, sentenceTraces } from "@openstbench/latency";
import { type Resegmenter, resegment } from "@openstbench/resegment";
import type { Addition } from "./assemble.ts";
import type { ScoreInputs } from "./log-inputs.ts";
import type { Log } from "./read-logs.ts";

type Recording = { readonly name: string; readonly spans: SentenceSpan[]; readonly samples: Sample[] };

/** The test set by recording, with what cutting needs. */
export type LongForm = { readonly recordings: Recording[]; readonly inputs: ScoreInputs; readonly warnings: Warning[] };

async function spansOf(testSet: readonly Sample[], { segments: file, encoding }: ScoreInputs, warnings: Warning[]) {
  if (file === undefined) return testSet.map(() => ({ recording: "all" }));
  const spans = await parseSegmentation(await readTextFile(file, { encoding, warnings }), { file });
  const isBlank = ({ references = [] }: Sample) => references.join("").trim() === "";
  if (spans.length <= testSet.length && testSet.slice(spans.length).every(isBlank)) return spans;
  const problem = `found ${spans.length} sentences, but there are ${testSet.length} references`;
  throw new InputError({ file, problem, remedy: "Give one reference for each sentence, in the same order." });
}

/** With no segmentation file, the whole test set is one recording. */
export async function readLongForm(
  testSet: readonly Sample[],
  inputs: ScoreInputs,
  warnings: Warning[],
): Promise<LongForm> {
  if (!testSet.some(({ references }) => references?.length)) {
    throw new OptionError({
      problem: "cutting a long output needs the reference sentences",
      remedy: "Give --reference.",
    });
  }
  const recordings: Recording[] = [];
  for (const [position, span] of (await spansOf(testSet, inputs, warnings)).entries()) {
    const sample = testSet[position]!;
    if (recordings.at(-1)?.name !== span.recording) recordings.push({ name: span.recording, spans: [], samples: [] });
    recordings.at(-1)!.spans.push(span);
    recordings.at(-1)!.samples.push({ ...sample, tags: { recording: span.recording, ...sample.tags } });
  }
  return { recordings, inputs, warnings };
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

/** The cut moves every score of the text. The language's own unit goes unsaid, as only one language is compared. */
function signatureOfCut(method: Resegmenter, unit: Unit, targetLang: string | undefined, isAcrossRecordings = false) {
  const isUsual = unit === "auto" || unit === languagePolicy(targetLang).latencyUnit;
  const fields = { cut: method, by: isUsual ? undefined : unit, "across-recordings": isAcrossRecordings || undefined };
  return formatSignature("resegment", fields, CUT_REVISION);
}

const unitOf = (output: Trace["output"] | undefined, { latencyUnit }: ScoreInputs): Unit =>
  output?.kind === "text" && output.loggedUnit === "char" ? "char" : latencyUnit;

/** For each recording, the index of its name among `names`, or -1. `undefined` if they share none. */
function findRecordings(label: string, names: readonly string[], { recordings, warnings }: LongForm) {
  const indices = new Map(names.map((name, index) => [name, index]));
  const found = recordings.map(({ name }) => indices.get(name) ?? -1);
  if (found.every((index) => index === -1)) return undefined;
  if (indices.size < names.length) {
    const remedy = "With --segments, give one output for each whole recording.";
    throw new InputError({ file: label, problem: "several of its outputs are for the same recording", remedy });
  }
  for (const { name, samples } of recordings.filter((_, i) => found[i] === -1)) {
    const message = `${label} has nothing for the recording ${JSON.stringify(name)}.`;
    warnings.push({ code: "unmatched-samples", message, samples: samples.map(({ id }) => id) });
  }
  const surplus = names.length - found.filter((index) => index !== -1).length;
  if (surplus > 0) {
    warnings.push({
      code: "unmatched-inputs",
      message: `${label}: left out ${surplus} that the segmentation does not name.`,
    });
  }
  return found;
}

function inOrder({ file, entries }: Log, { recordings, warnings }: LongForm): number[] {
  if (entries.length !== recordings.length) {
    const problem = `none of its ${entries.length} outputs is for a recording such as ${JSON.stringify(recordings[0]!.name)}`;
    throw new InputError({ file, problem, remedy: "Leave out --segments if the system heard one sentence at a time." });
  }
  const message = `${file} shares no recording's name with the segmentation, so they were paired in order.`;
  warnings.push({ code: "paired-by-position", message });
  return [...recordings.keys()];
}

function cutTrace(
  trace: Trace,
  { name, spans, samples }: Recording,
  methods: [Resegmenter, Resegmenter],
  longForm: LongForm,
) {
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
  const seen = cutBy(methods[0]);
  const traces = sentenceTraces(trace, spans, [seen, cutBy(methods[1])]);
  return traces.map((sentence, i) => ({ trace: sentence, hypothesis: seen.parts[i] }));
}

/** A log of whole recordings as the output for each sentence, under both cuts. */
export function cutLog(log: Log, longForm: LongForm): Pick<Addition, "samples" | "origins"> {
  const { recordings, inputs } = longForm;
  const names = log.entries.map(({ id, sourceAudio }) => recordingName(sourceAudio ?? id));
  const found = findRecordings(log.file, names, longForm) ?? inOrder(log, longForm);
  const methods: [Resegmenter, Resegmenter] = ["soft", minWer(inputs)];
  if (inputs.resegmenter === "min-wer") methods.reverse();
  const sentences = recordings.flatMap((recording, i) => {
    const { trace, absent, sourceLang, targetLang } = log.samples[found[i]!] ?? {};
    const samples = recording.samples.map((sample) => ({ targetLang, ...sample }));
    const outputs = trace
      ? cutTrace(trace, { ...recording, samples }, methods, longForm)
      : samples.map(() => ({ absent }));
    return outputs.map((output) => ({ sourceLang, targetLang, ...output }));
  });
  const first = log.samples.find(({ trace }) => trace);
  const targetLang = recordings[0]!.samples[0]!.targetLang ?? first?.targetLang;
  const hypothesis = signatureOfCut(methods[0], unitOf(first?.trace?.output, inputs), targetLang);
  return { samples: sentences, origins: { hypothesis } };
}

/** Unsegmented text as a text for each sentence. It has a line for each recording, or their names as its ids. */
export function cutText(label: string, lines: readonly { id: string; text?: string }[], longForm: LongForm) {
  const { recordings, inputs, warnings } = longForm;
  const method = inputs.resegmenter === "soft" ? "soft" : minWer(inputs);
  const sentences = recordings.flatMap(({ samples }) => samples);
  const partsOf = (text: string | undefined, samples: readonly Sample[]): (string | undefined)[] =>
    text === undefined ? samples.map(() => undefined) : cut(text, samples, method, inputs.latencyUnit).parts;

  const hasNames = lines.some(({ id }, position) => id !== String(position));
  const names = hasNames ? lines.map(({ id }) => recordingName(id)) : [];
  const found =
    findRecordings(label, names, longForm) ?? (lines.length === recordings.length && [...recordings.keys()]);
  if (!found && lines.length === sentences.length && inputs.resegmenter === undefined) {
    const message = `${label} has a line for each sentence, and was left as it is. --resegmenter cuts it anew.`;
    warnings.push({ code: "already-segmented", message });
    return { parts: lines.map(({ text }) => text) };
  }
  const origin = signatureOfCut(method, inputs.latencyUnit, sentences[0]!.targetLang, !found && recordings.length > 1);
  if (found) return { parts: recordings.flatMap(({ samples }, i) => partsOf(lines[found[i]!]?.text, samples)), origin };
  if (recordings.length > 1) {
    const message = `${label} has ${lines.length} lines for ${recordings.length} recordings, so it was cut as one text.`;
    warnings.push({ code: "no-recording-boundaries", message });
  }
  return { parts: partsOf(lines.map(({ text = "" }) => text).join(" "), sentences), origin };
}
