// The speech that a streaming system sent for one utterance, as a listener hears it.
import {
  cutExcerpts,
  hasFaintSound,
  type Levels,
  levelsOf,
  nameOfRule,
  type PlayedAudio,
  soundsIn,
  speakingOf,
  WAITING,
  WAITING_SIGNATURE,
} from "@openstbench/audio/internal";
import {
  type AudioInput,
  InputError,
  type Sample,
  type SpeechOutput,
  type System,
  skipForError,
} from "@openstbench/core";
import { joinedTimeOf, optionWord, type TimeSpan, totalMs } from "@openstbench/core/internal";
import { isPauseDue, pause } from "@openstbench/engine/internal";
import { cuesOf, traceFault } from "@openstbench/latency/internal";
import { storeClip } from "./clip-store.ts";
import type { Listening } from "./context.ts";

/** Tools round each piece, or each gap, to whole samples. */
const LENGTH_TOLERANCE = { ms: 50, perPieceMs: 0.125 };

const ONLY_SILENCE = { skipped: "no-output", reason: "the system emitted only silence" };

/** Puts a log's audio on the time line. Audio of another length than the log says is an `InputError`. */
export async function playLogged(audio: AudioInput, output: SpeechOutput, signal?: AbortSignal) {
  const cues = cuesOf(output);
  const played: PlayedAudio = { audio, cues };
  const levels = await levelsOf(played, signal);
  const loggedMs = cues.at(-1)!.inClipMs + output.durationsMs.at(-1)!;
  if (Math.abs(levels.clipMs - loggedMs) <= LENGTH_TOLERANCE.ms + cues.length * LENGTH_TOLERANCE.perPieceMs) {
    return { played, levels };
  }
  throw new InputError({
    skipped: "other-audio",
    file: typeof audio === "string" ? audio : undefined,
    problem: `the audio lasts ${Math.round(levels.clipMs)} ms, and the log says ${Math.round(loggedMs)} ms`,
    remedy: "Give the audio that was written with this log.",
  });
}

/** Word times that came with the logged audio, such as an aligner's, moved to the clip that is scored. */
function movedWords({ wordTimes }: Sample, { cues = [] }: PlayedAudio, soundsMs: readonly TimeSpan[]) {
  const moved = (ms: number, isEnd: boolean) => {
    const cue = cues.findLast(({ inClipMs }) => (isEnd ? inClipMs < ms : inClipMs <= ms)) ?? cues[0]!;
    return joinedTimeOf(soundsMs, ms + cue.playedMs - cue.inClipMs);
  };
  return wordTimes?.map((word) => ({ ...word, startMs: moved(word.startMs, false), endMs: moved(word.endMs, true) }));
}

async function clipOfSounds(played: PlayedAudio, levels: Levels, soundsMs: TimeSpan[], listening: Listening) {
  const { audio, cues = [] } = played;
  const isAsLogged = cues.every(({ inClipMs, playedMs }) => Math.abs(joinedTimeOf(soundsMs, playedMs) - inClipMs) < 1);
  if (isAsLogged && Math.abs(totalMs(soundsMs) - levels.clipMs) < 1) return audio;
  let clip = audio;
  await cutExcerpts(
    played,
    [soundsMs],
    async (sounds) => {
      clip = typeof audio === "string" ? await storeClip(listening.clipFolder, sounds) : sounds;
    },
    listening.signal,
  );
  return clip;
}

/** `faint` gains the sample's id if noise may have passed for speech. */
async function heardSample(
  sample: Sample,
  output: SpeechOutput,
  listening: Listening,
  faint: string[],
): Promise<Sample> {
  const { played, levels } = await playLogged(sample.targetAudio!, output, listening.signal);
  const trace = { ...sample.trace!, speaking: speakingOf(levels) };
  if (listening.settings.latency?.keepSilence) return { ...sample, trace };
  const soundsMs = soundsIn(levels, WAITING);
  if (hasFaintSound(levels, soundsMs)) faint.push(sample.id);
  const heard = {
    ...sample,
    trace: { ...trace, output: { ...output, heard: { rule: nameOfRule(WAITING), soundsMs } } },
  };
  if (soundsMs.length === 0)
    return { ...heard, targetAudio: undefined, absent: { ...sample.absent, targetAudio: ONLY_SILENCE } };
  const targetAudio = await clipOfSounds(played, levels, soundsMs, listening);
  return { ...heard, targetAudio, wordTimes: movedWords(sample, played, soundsMs) };
}

/** Only times in ms can be set against audio, so output from a text source stays as it is. */
export function streamedSpeechOf({ trace }: Sample): SpeechOutput | undefined {
  if (trace?.output?.kind !== "speech" || trace.sourceType !== "speech" || trace.sentence) return undefined;
  return trace.output.heard || trace.output.delays.length === 0 ? undefined : trace.output;
}

/** Takes the silence that a system sent for waiting, in its traces and in its clips. */
export async function hearStreamed(system: System, listening: Listening): Promise<System> {
  const keepsSilence = listening.settings.latency?.keepSilence;
  if (keepsSilence && !listening.needsSpeaking) return system;
  const samples = [...system.samples];
  const streamed = [...samples.keys()].filter(
    (index) => streamedSpeechOf(samples[index]!) && !traceFault(samples[index]!.trace!),
  );
  const unheard: { id: string; reason: string }[] = [];
  const faint: string[] = [];
  for (const [done, index] of streamed.entries()) {
    // Short WAV files are read without a wait, so nothing else would let Ctrl-C through.
    if (isPauseDue()) await pause(listening.signal);
    const sample = samples[index]!;
    try {
      if (sample.targetAudio === undefined) unheard.push({ id: sample.id, reason: "there is no audio" });
      else samples[index] = await heardSample(sample, streamedSpeechOf(sample)!, listening, faint);
    } catch (error) {
      unheard.push({ id: sample.id, reason: skipForError(error).reason });
    }
    listening.onProgress?.({ task: "finding silence", done: done + 1, total: streamed.length, unit: "samples" });
  }
  if (faint.length > 0) {
    const message = `Some faint sound is too loud to be silence (${nameOfRule(WAITING)}), and counts as speech. If it is a hum or a hiss, the latencies are too low.`;
    listening.warn({ code: "faint-sound", message, system: system.name, samples: faint });
  }
  if (unheard.length > 0) {
    const message = `Silence could not be told from speech (${unheard[0]!.reason}), so these outputs count as they were sent, as under ${optionWord("keepSilence", true, "latency: { keepSilence: true }")}.`;
    listening.warn({ code: "silence-unknown", message, system: system.name, samples: unheard.map(({ id }) => id) });
  }
  if (keepsSilence || unheard.length === streamed.length) return { ...system, samples };
  return { ...system, samples, origins: { ...system.origins, targetAudio: WAITING_SIGNATURE } };
}
