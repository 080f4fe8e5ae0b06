// Measures of when the output and the source speak, from their energy alone.
import {
  concerning,
  doubtsAboutPauses,
  levelsOf,
  nameOfRule,
  PAUSES,
  speakingOf,
  takeSamples,
  usualOverrunMs,
} from "@openstbench/audio/internal";
import {
  type AudioInput,
  type AudioLike,
  formatSignature,
  type Metric,
  measureEach,
  type Outcome,
  pooled,
  type SampleField,
  type SampleWith,
  type Warning,
} from "@openstbench/core";
import { checkOptionNames, type Speaking, sharedBy, type TimeSpan, totalMs } from "@openstbench/core/internal";

/** A part of some time, and that time. A set's score is the sum of the one over the sum of the other. */
export type TimeShare = { readonly partMs: number; readonly wholeMs: number };

type Options = { readonly targetLang?: string };

const REVISION = 1;

async function speakingIn(audio: AudioInput): Promise<Speaking & { readonly warnings?: readonly Warning[] }> {
  const levels = await levelsOf({ audio });
  const speaking = speakingOf(levels);
  return { ...speaking, warnings: [...levels.warnings, ...doubtsAboutPauses(speaking.outputMs)] };
}

/** The clip of a streaming system lacks its waits, and that of a sentence its place, so their traces are asked first. */
const outputOf = async ({ trace, targetAudio }: SampleWith<"targetAudio">): ReturnType<typeof speakingIn> =>
  trace?.speaking ?? speakingIn(targetAudio);

function doubtsAboutEnds(outputMs: readonly TimeSpan[], sourceMs: readonly TimeSpan[]): Warning[] {
  if (outputMs.length === 0) return [{ code: "silent-audio", message: "The output is silent, so nothing overlaps." }];
  const [outputEndMs, sourceEndMs] = [outputMs.at(-1)![1], sourceMs.at(-1)![1]];
  if (Math.abs(outputEndMs - sourceEndMs) <= usualOverrunMs(sourceEndMs)) return [];
  const [code, when] = outputEndMs < sourceEndMs ? ["short-track", "before"] : ["long-track", "after"];
  return [{ code, message: `The output ends long ${when} its source does. Check that it is of this recording.` }];
}

function shareMetric<Needs extends SampleField>(
  identity: Pick<Metric, "id" | "label" | "better"> & { readonly needs: readonly Needs[] },
  measureOne: (sample: SampleWith<Needs>) => Promise<Outcome<TimeShare>>,
): Metric<TimeShare, AudioLike> {
  return {
    ...identity,
    dimension: "temporal",
    bounds: [0, 1],
    reads: [...identity.needs, "trace"],
    signature: async () => formatSignature(identity.id, { pause: nameOfRule(PAUSES) }, REVISION),
    measure: async (samples, context) => measureEach(identity, await takeSamples(samples), measureOne, context),
    ...pooled({
      terms: ({ partMs, wholeMs }: TimeShare) => [partMs, wholeMs],
      score: (totals) => (totals[1] ? totals[0]! / totals[1] : null),
    }),
  };
}

/** The share of the output, between its first and its last sound, that is pauses. */
export function silenceRatioMetric(options: Options = {}): Metric<TimeShare, AudioLike> {
  checkOptionNames("silenceRatioMetric", options, ["targetLang"]);
  const identity = { id: "silence-ratio", label: "Silence ratio", better: "lower", needs: ["targetAudio"] } as const;
  return shareMetric(identity, async (sample) => {
    const { outputMs, outputWithinMs, warnings } = await outputOf(sample);
    const wholeMs = totalMs([outputWithinMs]);
    if (wholeMs === 0) return { skipped: "silent-audio", reason: "the output is silent" };
    return { stats: { partMs: wholeMs - totalMs(outputMs), wholeMs }, warnings };
  });
}

/** The time in which both the output and the source speak, over the time in which either does. */
export function speechOverlapMetric(options: Options = {}): Metric<TimeShare, AudioLike> {
  checkOptionNames("speechOverlapMetric", options, ["targetLang"]);
  const needs = ["sourceAudio", "targetAudio"] as const;
  return shareMetric({ id: "speech-overlap", label: "Speech overlap", better: "higher", needs }, async (sample) => {
    const { sourceAudio, trace } = sample;
    const known = trace?.speaking?.sourceMs;
    const source = known ? undefined : await concerning(sourceAudio, "source", speakingIn(sourceAudio));
    if (source?.outputMs.length === 0) return { skipped: "source-silent-audio", reason: "the source is silent" };
    const sourceMs = known ?? source!.outputMs;
    const { outputMs, warnings = [] } = await outputOf(sample);
    const partMs = totalMs(sharedBy(outputMs, sourceMs));
    const stats = { partMs, wholeMs: totalMs(outputMs) + totalMs(sourceMs) - partMs };
    const doubts = source ? doubtsAboutEnds(outputMs, sourceMs) : [];
    return { stats, warnings: [...new Set([...(source?.warnings ?? []), ...warnings, ...doubts])] };
  });
}
