import {
  type AudioInput,
  type AudioLike,
  isOpenSTBenchError,
  isSkip,
  measureEach,
  type Outcome,
  type Sample,
  type SampleField,
  type SampleWith,
  type Skip,
  skipIfLacking,
  type Warning,
  type WorkContext,
} from "@openstbench/core";
import { takeSamples } from "./any-clip.ts";
import { decodeAhead } from "./decode-ahead.ts";
import { clipFault } from "./faults.ts";

/** The score of one clip or pair of clips, or why it has none. */
export type ClipScore =
  { readonly score: number; readonly warnings: readonly Warning[] } | ({ readonly score: null } & Skip);

export const toClipScore = (outcome: Outcome<number>): ClipScore =>
  isSkip(outcome) ? { score: null, ...outcome } : { score: outcome.stats, warnings: outcome.warnings ?? [] };

type ClipWork<Needs extends SampleField, Clips, Stats> = {
  readonly id: string;
  readonly needs: readonly Needs[];
  decode(sample: SampleWith<Needs>): Promise<Clips>;
  measure(clips: Clips, sample: SampleWith<Needs>): Promise<Outcome<Stats>>;
};

/** `measureEach` for a model that reads audio: the next samples' clips are decoded ahead of it. */
export async function measureClips<Needs extends SampleField, Clips, Stats>(
  work: ClipWork<Needs, Clips, Stats>,
  given: readonly Sample<AudioLike>[],
  context?: WorkContext,
): Promise<Outcome<Stats>[]> {
  const samples = await takeSamples(given);
  const usable = samples.filter((sample) => !skipIfLacking(sample, work.needs)) as SampleWith<Needs>[];
  const clips = decodeAhead(usable, work.decode);
  return measureEach(work, samples, async (sample) => work.measure(await clips.next().value!, sample), context);
}

/** Makes a fault in `work` name the clip. A source clip's is counted apart, since it is not the system's doing. */
export async function concerning<Result>(
  clip: AudioInput | undefined,
  role: "source" | "target",
  work: Promise<Result>,
): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    if (!isOpenSTBenchError(error) || error.fault.skipped === undefined) throw error;
    const skipped = role === "source" ? `source-${error.fault.skipped}` : error.fault.skipped;
    throw clipFault(clip, { ...error.fault, skipped }, error);
  }
}

/** The warnings of both clips of a pair, once each. */
export const warningsOf = (...clips: { readonly warnings?: readonly Warning[] }[]): Warning[] => [
  ...new Set(clips.flatMap(({ warnings = [] }) => warnings)),
];
