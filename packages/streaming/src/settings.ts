import { OptionError } from "@openstbench/core";
import { languagePolicy } from "@openstbench/language-policy";

/** How the source is fed, and how the output is taken down. */
export type StreamingOptions = {
  /** Speech to text (the default) or speech to speech. */
  readonly task?: "s2t" | "s2s";
  /**
   * `real` (the default) feeds the source at the speed of speech. `virtual` skips every wait and lets the system say
   * all it can before each chunk, so that delays repeat exactly; computing time still counts in elapsed times.
   */
  readonly clock?: "real" | "virtual";
  /** The length of a chunk. Default: 20, or what a vendor's service asks for. */
  readonly segmentMs?: number;
  /** How long a policy that has nothing to say is left alone. Default: 10. */
  readonly pollIntervalMs?: number;
  /** Resamples the source. By default each file is fed at its own rate. */
  readonly sampleRate?: number;
  /** Default: `word`. */
  readonly unit?: "word" | "char" | "auto";
  readonly sourceLang?: string;
  readonly targetLang?: string;
};

const USUAL_SEGMENT_MS = 20;
/** Marks a chunk length that nobody chose. As a symbol it is copied with the settings, but never stored or compared. */
const UNCHOSEN = Symbol("segmentMs");

/** The options with their defaults filled in. */
export type Settings = Omit<StreamingOptions, "unit"> &
  Required<Pick<StreamingOptions, "task" | "clock" | "segmentMs" | "pollIntervalMs">> & {
    readonly unit: "word" | "char";
  };

export function checkPositive(name: string, value: number | undefined, { whole = false } = {}): void {
  if (value === undefined || (Number.isFinite(value) && value > 0 && (!whole || Number.isInteger(value)))) return;
  throw new OptionError({ problem: `${name} is ${value}`, remedy: `Give a positive ${whole ? "whole " : ""}number.` });
}

function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  throw new OptionError({ problem: `${name} is "${value}"`, remedy: `Choose from ${choices.join(", ")}.` });
}

export function settingsOf(options: StreamingOptions): Settings {
  const { task = "s2t", clock = "real", segmentMs = USUAL_SEGMENT_MS, pollIntervalMs = 10, unit = "word" } = options;
  const { sampleRate, sourceLang, targetLang } = options;
  checkChoice("task", task, ["s2t", "s2s"]);
  checkChoice("clock", clock, ["real", "virtual"]);
  checkChoice("unit", unit, ["word", "char", "auto"]);
  checkPositive("the segment size", segmentMs);
  checkPositive("the sample rate", sampleRate, { whole: true });
  if (pollIntervalMs !== 0) checkPositive("the poll interval", pollIntervalMs);
  return {
    task,
    clock,
    segmentMs,
    pollIntervalMs: Math.max(1, pollIntervalMs),
    sampleRate,
    unit: unit === "auto" ? languagePolicy(targetLang).latencyUnit : unit,
    sourceLang,
    targetLang,
    ...(options.segmentMs === undefined && { [UNCHOSEN]: true }),
  };
}

/** The settings with a system's own chunk length, unless the user chose one. */
export function withPreferred(settings: Settings, segmentMs = USUAL_SEGMENT_MS): Settings {
  return UNCHOSEN in settings && settings.segmentMs === USUAL_SEGMENT_MS ? { ...settings, segmentMs } : settings;
}
