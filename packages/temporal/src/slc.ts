import { type AudioDuration, audioDuration } from "@openstbench/audio";
import { concerning, takeClip, warningsOf } from "@openstbench/audio/internal";
import { type AudioInput, type AudioLike, OptionError, type Skip, skipForError, type Warning } from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";
import { complianceTest, durationRatio, type Length } from "./compliance.ts";

/** A source clip and the speech that a system made of it. An `SlcPair<AudioLike>` has them in any form. */
export type SlcPair<Clip = AudioInput> = { readonly source: Clip; readonly target: Clip };

/** The shares of the source's length by which an output may differ. Each gives a score. */
export type SlcOptions = {
  /** Default: 0.2 and 0.4. */
  readonly thresholds?: readonly number[];
};

/** A scored pair, or a skipped one, which keeps its durations if both clips could be read. */
export type SlcSample =
  | {
      readonly sourceMs: number;
      readonly targetMs: number;
      /** Target over source. */
      readonly ratio: number;
      /** By threshold. */
      readonly hits: Readonly<Record<string, boolean>>;
      /** Present only where there is a doubt about a clip, such as a WAV that may be cut off. */
      readonly warnings?: readonly Warning[];
    }
  | (Skip & { readonly sourceMs?: number; readonly targetMs?: number });

/** What `slc` gives: a score for each threshold, and each pair's durations in the order given. */
export type SlcResult = {
  /** Sorted, without repeats. */
  readonly thresholds: readonly number[];
  /** By threshold, the share of scored pairs within it; `null` if no pair was scored. */
  readonly scores: Readonly<Record<string, number | null>>;
  readonly scored: number;
  readonly samples: readonly SlcSample[];
};

export async function durationsOf({ source, target }: SlcPair) {
  return [await concerning(source, "source", audioDuration(source)), await audioDuration(target)] as const;
}

export function doubtsAbout(...durations: AudioDuration[]): { warnings?: readonly Warning[] } {
  const warnings = warningsOf(...durations);
  return warnings.length === 0 ? {} : { warnings };
}

export function skipIfEmpty(source: Length, target: Length): Skip | undefined {
  if (source.sampleCount === 0) return { skipped: "source-empty-audio", reason: "the source clip has no samples" };
  if (target.sampleCount === 0) return { skipped: "empty-audio", reason: "the target clip has no samples" };
  return undefined;
}

/** Speech length compliance: the share of pairs whose target lasts as long as its source, give or take a threshold. */
export async function slc(pairs: readonly SlcPair<AudioLike>[], options: SlcOptions = {}): Promise<SlcResult> {
  checkOptionNames("slc", options, ["thresholds"]);
  const thresholds = [...new Set(options.thresholds ?? [0.2, 0.4])].sort((a, b) => a - b);
  if (thresholds.length === 0) {
    throw new OptionError({ problem: "SLC was given no threshold", remedy: "Give at least one, such as 0.2." });
  }
  const tests = thresholds.map((threshold) => [threshold, complianceTest(threshold)] as const);

  async function measure(pair: SlcPair<AudioLike>): Promise<SlcSample> {
    const [source, target] = await durationsOf({
      source: await concerning(undefined, "source", takeClip(pair.source)),
      target: await takeClip(pair.target),
    });
    const durations = { sourceMs: source.durationMs, targetMs: target.durationMs };
    const skip = skipIfEmpty(source, target);
    if (skip) return { ...durations, ...skip };
    const hits = Object.fromEntries(tests.map(([threshold, complies]) => [threshold, complies(source, target)]));
    return { ...durations, ratio: durationRatio(source, target), hits, ...doubtsAbout(source, target) };
  }

  const samples: SlcSample[] = [];
  for (const pair of pairs) samples.push(await measure(pair).catch(skipForError));
  const scored = samples.filter((sample) => "hits" in sample);
  const share = (threshold: number) =>
    scored.length === 0 ? null : scored.filter(({ hits }) => hits[threshold]).length / scored.length;
  const scores = Object.fromEntries(thresholds.map((threshold) => [threshold, share(threshold)]));
  return { thresholds, scores, scored: scored.length, samples };
}
