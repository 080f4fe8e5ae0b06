import { InputError, type Sample, type Trace } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { recordingName, sentenceTraces } from "@openstbench/latency";
import type { Resegmenter } from "@openstbench/resegment";
import type { ScoreInputs } from "../inputs.ts";
import { pairWith } from "../pairing/pair.ts";
import type { Log } from "../read-log.ts";
import { quote } from "../wording.ts";
import { cut, minWer, signatureOfCut, type Unit } from "./cut.ts";
import { type LongForm, pairByName, type Recording } from "./recordings.ts";
import { awaitingSpeech } from "./tracks.ts";
import { NOT_CUT } from "./uncut.ts";

const unitOf = (output: Trace["output"] | undefined, { latencyUnit }: ScoreInputs): Unit =>
  output?.kind === "text" && output.loggedUnit === "char" ? "char" : latencyUnit;

const NOTHING_SAID = { skipped: "no-output", reason: "the system emitted nothing" };
const AUDIO_LOST = { skipped: "missing-audio", reason: "the log's audio is not in wavs/ beside it" };

function sentencesOfSpeech({ trace, targetAudio }: Sample, recording: Recording): Partial<Sample>[] {
  if (trace!.sourceType !== "speech") {
    const problem = `the trace of ${quote(recording.name)} is not from speech, so it has no time line`;
    throw new InputError({ problem, remedy: "Score it without a segmentation." });
  }
  if (trace!.output.delays.length === 0) return awaitingSpeech(recording, NOTHING_SAID, trace);
  if (targetAudio !== undefined) return awaitingSpeech(recording, NOT_CUT, trace);
  return recording.spans.map(() => ({ absent: { trace: AUDIO_LOST, targetAudio: AUDIO_LOST } }));
}

function cutTrace(logged: Sample, recording: Recording, methods: Resegmenter[], longForm: LongForm) {
  const { name, spans, samples } = recording;
  const trace = logged.trace!;
  const { output, sourceLength = Infinity } = trace;
  if ((spans.at(-1)!.offsetMs ?? 0) > sourceLength) {
    const message = `The segmentation of ${JSON.stringify(name)} runs past the end of the log. Its times must be in seconds.`;
    longForm.reading.warnings.push({ code: "segments-past-recording", message });
  }
  if (output.kind === "speech") return sentencesOfSpeech(logged, recording);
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
    const remedy = `Leave out ${optionWord("segments")} if the system heard one sentence at a time.`;
    throw new InputError({ file: log.label, problem, remedy });
  }
  const { values } = pairWith(longForm.byRecording, log, reading);
  const message = `${log.label} shares no recording's name with the segmentation, so they were paired in order.`;
  if (!reading.pairInOrder) reading.warnings.push({ code: "paired-by-position", message });
  return values;
}

/** A log of whole recordings as the output for each sentence, under both cuts. Speech is handed on as tracks. */
export function cutLog(log: Log, longForm: LongForm) {
  const { recordings, inputs } = longForm;
  const logged = pairByRecording(log, longForm);
  const methods: [Resegmenter, Resegmenter] = ["soft", minWer(inputs)];
  if (inputs.resegmenter === "min-wer") methods.reverse();
  const values = recordings.flatMap((recording, i): Partial<Sample>[] => {
    const { trace, absent, sourceLang, targetLang } = logged[i] ?? {};
    const samples = recording.samples.map((sample) => ({ targetLang, ...sample }));
    const outputs = trace
      ? cutTrace(logged[i]!, { ...recording, samples }, methods, longForm)
      : samples.map(() => ({ absent }));
    return outputs.map((output) => ({ sourceLang, targetLang, ...output }));
  });
  const first = log.values.find(({ trace }) => trace);
  if (first?.trace?.output.kind === "speech") {
    const tracks = logged.map((it) =>
      it?.targetAudio ? { audio: it.targetAudio, trace: it.trace, text: it.hypothesis } : undefined,
    );
    return { values, tracks, sources: logged.map((it) => it?.sourceAudio) };
  }
  const targetLang = recordings[0]!.samples[0]!.targetLang ?? first?.targetLang;
  const hypothesis = signatureOfCut(methods[0], unitOf(first?.trace?.output, inputs), targetLang);
  return { values, origins: { hypothesis } };
}
