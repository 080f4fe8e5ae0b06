// A first pass over the audio of a recording: where it speaks, and whether a track can be that of this recording.
import {
  doubtsAboutPauses,
  type Levels,
  levelsOf,
  PAUSES,
  type PlayedAudio,
  soundsIn,
  usualOverrunMs,
} from "@openstbench/audio/internal";
import {
  type AudioInput,
  InputError,
  type Skip,
  type SpeechOutput,
  skipForError,
  type Warning,
} from "@openstbench/core";
import type { TimeSpan } from "@openstbench/core/internal";
import type { Track, UncutRecording } from "@openstbench/dataset/internal";
import { traceFault } from "@openstbench/latency/internal";
import type { Listening } from "./context.ts";
import { playLogged } from "./streamed.ts";
import { type ToTranscribe, toTranscribe } from "./transcripts.ts";

export type SurveyedSource = { readonly speechMs: TimeSpan[]; readonly lengthMs: number };

export type SurveyedTrack = ToTranscribe & { readonly speechMs: TimeSpan[]; readonly warnings: Warning[] };

const inSeconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

const nameOf = (audio: AudioInput, { name }: UncutRecording) => (typeof audio === "string" ? audio : name);

const doubtsAbout = (name: string, { warnings }: Levels, speechMs: TimeSpan[], { needsSpeaking }: Listening) =>
  [...warnings, ...(needsSpeaking ? doubtsAboutPauses(speechMs) : [])].map(({ code, message }) => ({
    code,
    message: `${name}: ${message}`,
  }));

export async function surveySource(recording: UncutRecording, listening: Listening): Promise<SurveyedSource | Skip> {
  try {
    const levels = await levelsOf({ audio: recording.source! }, listening.signal);
    const speechMs = soundsIn(levels, PAUSES);
    doubtsAbout(nameOf(recording.source!, recording), levels, speechMs, listening).forEach(listening.warn);
    return { speechMs, lengthMs: levels.powers.length };
  } catch (error) {
    const { skipped, reason } = skipForError(error);
    listening.warn({ code: "bad-clip", message: reason });
    return { skipped: `source-${skipped}`, reason };
  }
}

function doubtAboutLength(name: string, lengthMs: number, { sentences }: UncutRecording, sourceMs = 0): Warning[] {
  const endMs = sentences.reduce((latest, it) => Math.max(latest, it.offsetMs + it.durationMs), 0);
  const late = sentences.filter(({ offsetMs, durationMs }) => offsetMs + durationMs / 2 > lengthMs);
  const check =
    "Check that it is of this recording and starts when the source does, and that the segments are in seconds.";
  if (late.length > 0) {
    const message = `${name} is too short: it ends at ${inSeconds(lengthMs)}, and the sentences run to ${inSeconds(endMs)}. What it lacks counts as missing. ${check}`;
    return [{ code: "short-track", message, samples: late.map(({ id }) => id) }];
  }
  const expectedMs = Math.max(endMs, sourceMs);
  if (lengthMs - expectedMs <= usualOverrunMs(expectedMs)) return [];
  const message = `${name} is much longer than its source: it lasts ${inSeconds(lengthMs)}, and the source ends at ${inSeconds(expectedMs)}. Any further words go to the last sentence. ${check}`;
  return [{ code: "long-track", message }];
}

async function play({ audio, trace }: Track, signal?: AbortSignal): Promise<{ played: PlayedAudio; levels: Levels }> {
  if (trace === undefined) return { played: { audio }, levels: await levelsOf({ audio }, signal) };
  const fault = traceFault(trace);
  if (fault === undefined) return playLogged(audio, trace.output as SpeechOutput, signal);
  throw new InputError({
    skipped: "bad-trace",
    problem: `the trace is impossible: ${fault}`,
    remedy: "Record it again.",
  });
}

type Place = { readonly recording: UncutRecording; readonly sourceMs?: number; readonly language: string | undefined };

/** A track that cannot be scored gives the reason for which its sentences are missing. */
export async function surveyTrack(track: Track, place: Place, listening: Listening): Promise<SurveyedTrack | Skip> {
  const { recording, sourceMs, language } = place;
  const name = nameOf(track.audio, recording);
  try {
    const { played, levels } = await play(track, listening.signal);
    const speechMs = soundsIn(levels, PAUSES);
    if (speechMs.length === 0) return { skipped: "no-output", reason: `${name} is silent: it never reaches -60 dBFS` };
    // A log's speech is placed by its own times, and ends when the system fell silent.
    const ofLength = track.trace ? [] : doubtAboutLength(name, levels.powers.length, recording, sourceMs);
    const warnings = [...doubtsAbout(name, levels, speechMs, listening), ...ofLength];
    return { ...toTranscribe(played, levels, { language }, listening), speechMs, warnings };
  } catch (error) {
    return skipForError(error);
  }
}
