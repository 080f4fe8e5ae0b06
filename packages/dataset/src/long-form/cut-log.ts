import { InputError, OptionError, type Sample, type Trace } from "@openstbench/core";
import { recordingName, sentenceTraces } from "@openstbench/latency";
import type { Resegmenter } from "@openstbench/resegment";
import type { ScoreInputs } from "../inputs.ts";
import { pairWith } from "../pairing/pair.ts";
import type { Log } from "../read-log.ts";
import { quote } from "../wording.ts";
import { cut, minWer, signatureOfCut, type Unit } from "./cut.ts";
import { type LongForm, pairByName, type Recording } from "./recordings.ts";

const unitOf = (output: Trace["output"] | undefined, { latencyUnit }: ScoreInputs): Unit =>
  output?.kind === "text" && output.loggedUnit === "char" ? "char" : latencyUnit;

function cutTrace(trace: Trace, { name, spans, samples }: Recording, methods: Resegmenter[], longForm: LongForm) {
  const { output, sourceLength = Infinity } = trace;
  if (output.kind === "speech") {
    const remedy =
      "Score its latency without --segments, and its quality from a transcript: --asr-text with --segments.";
    throw new OptionError({ problem: "a log of speech output cannot be cut into sentences", remedy });
  }
  if ((spans.at(-1)!.offsetMs ?? 0) > sourceLength) {
    const message = `The segmentation of ${JSON.stringify(name)} runs past the end of the log. Its times must be in seconds.`;
    longForm.reading.warnings.push({ code: "segments-past-recording", message });
  }
  const unit = unitOf(output, longForm.inputs);
  const cutBy = (method: Resegmenter) => cut(output.texts.join(""), samples, method, unit);
  const seen = cutBy(methods[0]!);
  const traces = sentenceTraces(trace, spans, [seen, cutBy(methods[1]!)]);
  return traces.map((sentence, i) => ({ trace: sentence, hypothesis: seen.parts[i] }));
}

function pairByRecording(log: Log, longForm: LongForm): readonly (Sample | undefined)[] {
  const { recordings, reading } = longForm;
  const names = log.entries.map(({ id, sourceAudio }) => recordingName(sourceAudio ?? id));
  const byName = pairByName(log, names, longForm);
  if (byName) return byName;
  if (log.values.length !== recordings.length) {
    const problem = `none of its ${log.values.length} outputs is for a recording such as ${quote(recordings[0]!.name)}`;
    const remedy = "Leave out --segments if the system heard one sentence at a time.";
    throw new InputError({ file: log.label, problem, remedy });
  }
  const { values } = pairWith(longForm.byRecording, log, reading);
  const message = `${log.label} shares no recording's name with the segmentation, so they were paired in order.`;
  if (!reading.pairInOrder) reading.warnings.push({ code: "paired-by-position", message });
  return values;
}

/** A log of whole recordings as the output for each sentence, under both cuts. */
export function cutLog(log: Log, longForm: LongForm) {
  const { recordings, inputs } = longForm;
  const logged = pairByRecording(log, longForm);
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
