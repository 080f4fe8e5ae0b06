// Tells sound from silence by energy alone, to the millisecond.
import { formatSignature, type Warning } from "@openstbench/core";
import { type Speaking, sharedBy, type TimeSpan } from "@openstbench/core/internal";
import type { Levels } from "./time-line.ts";

/** Silence is any stretch that stays `belowDb` under the level of the speech for `atLeastMs`. */
export type SilenceRule = { readonly belowDb: number; readonly atLeastMs: number };

/** Power is averaged over this long, which holds a period of the lowest voice. */
const WINDOW_MS = 10;
/** The level of the speech is the mean power of the windows that come this near to the loudest. */
const SPEECH_RANGE_DB = 30;
/** Audio that never reaches this holds no speech to measure the rest against. */
const AUDIBLE_DBFS = -60;
/** In `afterMs` of audible audio, windows that stand `aboveDb` over all but the loudest `forMs` are a beep or a bang. */
const OUTLIERS = { afterMs: 20_000, forMs: 2000, aboveDb: 6 };
/** A sound that is shorter than this, with silence on both sides, is a click. */
const SHORTEST_SOUND_MS = 10;

/**
 * What counts as waiting in a stream, and is cut from it. A shorter gap cannot be told from the closure of a stop
 * consonant, which some synthesisers fill with zeros.
 */
export const WAITING: SilenceRule = { belowDb: 35, atLeastMs: 200 };

/** A speaker's pauses, in which a room's noise and breathing go on. */
export const PAUSES: SilenceRule = { belowDb: 25, atLeastMs: 200 };

/** A rule as the value of a signature's field. */
export const nameOfRule = ({ belowDb, atLeastMs }: SilenceRule): string => `${belowDb}dB/${atLeastMs}ms`;

export const WAITING_SIGNATURE = formatSignature("heard", { silence: nameOfRule(WAITING) }, 1);

/** Nobody speaks for this long without a pause. */
const LONGEST_BREATH_MS = 30_000;

const HIDDEN_PAUSES: Warning = {
  code: "hidden-pauses",
  message: "Over 30 s pass without a pause. Noise or music may hide the pauses, and then counts as speech.",
};

export const doubtsAboutPauses = (sounds: readonly TimeSpan[]): Warning[] =>
  sounds.some(([startMs, endMs]) => endMs - startMs > LONGEST_BREATH_MS) ? [HIDDEN_PAUSES] : [];

/** An interpreter finishes a little after the speaker, and a recording is stopped a little after that. */
const USUAL_OVERRUN = { ms: 15_000, share: 0.1 };

/** How far a track may end from its source before it is doubted. */
export const usualOverrunMs = (sourceMs: number): number => Math.max(USUAL_OVERRUN.ms, USUAL_OVERRUN.share * sourceMs);

const powerRatio = (decibels: number) => 10 ** (decibels / 10);

/** The power of each window, from the one that ends as the audio starts to the one that starts as it ends. */
function windowsOf(powers: Float32Array): Float32Array {
  const windows = new Float32Array(powers.length + WINDOW_MS + 1);
  for (let end = 0; end < windows.length; end++) {
    let sum = 0;
    for (let ms = Math.max(0, end - WINDOW_MS); ms < Math.min(end, powers.length); ms++) sum += powers[ms]!;
    windows[end] = sum / WINDOW_MS;
  }
  return windows;
}

/** The power of the loudest window of speech, if any is audible. */
function loudestOf(windows: Float32Array): number | undefined {
  const least = powerRatio(AUDIBLE_DBFS);
  const audible = windows.filter((power, end) => power >= least && end % WINDOW_MS === 0);
  const isLong = audible.length * WINDOW_MS > OUTLIERS.afterMs;
  const most = isLong ? audible.sort().at(-OUTLIERS.forMs / WINDOW_MS)! * powerRatio(OUTLIERS.aboveDb) : Infinity;
  const loudest = windows.reduce((sofar, power) => (power > sofar && power <= most ? power : sofar), 0);
  return loudest < least ? undefined : loudest;
}

function speechLevelOf(windows: Float32Array): number | undefined {
  const loudest = loudestOf(windows);
  if (loudest === undefined) return undefined;
  const least = loudest / powerRatio(SPEECH_RANGE_DB);
  let [sum, count] = [0, 0];
  for (let i = 0; i < windows.length; i++) {
    if (windows[i]! < least || windows[i]! > loudest) continue;
    sum += windows[i]!;
    count++;
  }
  return sum / count;
}

/** The stretches of sound, in order. Quiet at either end is silence however short it is, as nothing sounds beyond it. */
export function soundsIn({ powers }: Pick<Levels, "powers">, { belowDb, atLeastMs }: SilenceRule): TimeSpan[] {
  const windows = windowsOf(powers);
  const level = speechLevelOf(windows);
  if (level === undefined) return [];
  const isSilent = new Uint8Array(powers.length);
  const threshold = level / powerRatio(belowDb);
  for (let first = 0; first < windows.length; first++) {
    if (windows[first]! >= threshold) continue;
    let last = first;
    while (last + 1 < windows.length && windows[last + 1]! < threshold) last++;
    const isAtAnEnd = first === 0 || last === windows.length - 1;
    if (isAtAnEnd || last - first + WINDOW_MS >= atLeastMs) isSilent.fill(1, Math.max(0, first - WINDOW_MS), last);
    first = last;
  }
  const sounds: TimeSpan[] = [];
  for (let startMs = isSilent.indexOf(0); startMs !== -1; ) {
    const endMs = isSilent.indexOf(1, startMs);
    sounds.push([startMs, endMs === -1 ? isSilent.length : endMs]);
    startMs = endMs === -1 ? -1 : isSilent.indexOf(0, endMs);
  }
  return sounds.filter(([startMs, endMs]) => endMs - startMs >= SHORTEST_SOUND_MS);
}

/** When a whole clip speaks, between its pauses. */
export function speakingOf(levels: Levels): Speaking {
  const outputMs = soundsIn(levels, PAUSES);
  return { outputMs, outputWithinMs: [outputMs[0]?.[0] ?? 0, outputMs.at(-1)?.[1] ?? 0] };
}

/** No speech is this faint for this long: against the rest, or throughout. */
const FAINT = { belowDb: 20, atLeastMs: 800, dbfs: -45 };

/** Whether some of what counts as sound is more likely a hum or a hiss. */
export function hasFaintSound(levels: Pick<Levels, "powers">, sounds: readonly TimeSpan[]): boolean {
  const level = speechLevelOf(windowsOf(levels.powers));
  if (level !== undefined && level < powerRatio(FAINT.dbfs)) return true;
  const edges = [0, ...soundsIn(levels, FAINT).flat(), Infinity];
  const faint = edges.flatMap((ms, i): TimeSpan[] => (i % 2 === 0 ? [[ms, edges[i + 1]!]] : []));
  return sharedBy(faint, sounds).some(([startMs, endMs]) => endMs - startMs >= FAINT.atLeastMs);
}
