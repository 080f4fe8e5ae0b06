import { InputError, ModelError, type Warning, type WorkContext } from "@openstbench/core";
import { disposable } from "@openstbench/core/internal";
import type { Step } from "./batches.ts";

/** One output to score. A model reads the fields that it needs. */
export type TranslationSegment = {
  readonly hypothesis: string;
  readonly source?: string;
  /** With several, the segment's score is the mean of its scores against each. */
  readonly references?: readonly string[];
};

/** What a loaded COMET, MetricX or BLEURT gives, on that model's own scale. */
export type TranslationScores = {
  /** The mean of `scores`; `null` if there are none. */
  readonly score: number | null;
  /** One for each segment, in order. */
  readonly scores: readonly number[];
  /** Here `samples` holds the segments' indices, counted from 0. */
  readonly warnings: readonly Warning[];
};

/** A loaded neural metric. */
export interface TranslationScorer {
  score(segments: readonly TranslationSegment[], context?: WorkContext): Promise<TranslationScores>;
  /** Releases the model's memory. */
  close(): Promise<void>;
}

/** A segment with one reference at most. */
export type Triple = { readonly hypothesis: string; readonly source?: string; readonly reference?: string };

export type Rating = { readonly score: number; readonly truncated: boolean };

/** A network with its tokenizer, set up for one kind of input. */
export interface Rater<Rated extends Rating = Rating> {
  readonly label: string;
  readonly needs: readonly ("source" | "references")[];
  readonly readsReferences: boolean;
  /** Said of every score, such as a setting that had to be assumed. */
  readonly caveats?: readonly Warning[];
  rate(triples: readonly Triple[], step: Step): Promise<Rated[]>;
}

export type ScoredSegment<Rated extends Rating = Rating> = {
  readonly score: number;
  readonly warnings: readonly Warning[];
  /** One for each reference, or a single one where none was read. */
  readonly ratings: readonly Rated[];
};

/** Enough to make even batches, while the tokens of a long test set are never all in memory. */
const SEGMENTS_AT_ONCE = 1024;

const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** A copy that equals a reference is not counted, since a name or an address needs no translation. */
function copiesSource({ hypothesis, source, references = [] }: TranslationSegment): boolean {
  const output = hypothesis.trim();
  return /\p{L}/u.test(output) && output === source?.trim() && !references.some((text) => text.trim() === output);
}

function summarise<Rated extends Rating>(
  { label, caveats = [] }: Rater,
  segment: TranslationSegment,
  ratings: readonly Rated[],
): ScoredSegment<Rated> {
  const score = mean(ratings.map((rating) => rating.score));
  if (!Number.isFinite(score))
    throw new ModelError({ problem: `${label} gave ${score}`, remedy: "The checkpoint is damaged. Fetch it again." });
  const warnings = [...caveats];
  if (ratings.some(({ truncated }) => truncated))
    warnings.push({ code: "truncated", message: `The text is too long for ${label}, which did not see its end.` });
  if (copiesSource(segment))
    warnings.push({
      code: "copies-source",
      message: "The output is a copy of the source, which neural metrics can overrate.",
    });
  return { score, warnings, ratings };
}

/** Scores segments against each of their references. Equal inputs are rated once. */
export async function scoreSegments<Rated extends Rating>(
  rater: Rater<Rated>,
  segments: readonly TranslationSegment[],
  task: string,
  { signal, onProgress }: WorkContext,
): Promise<ScoredSegment<Rated>[]> {
  const scored: ScoredSegment<Rated>[] = [];
  for (let start = 0; start < segments.length; start += SEGMENTS_AT_ONCE) {
    const part = segments.slice(start, start + SEGMENTS_AT_ONCE);
    const triples: Triple[] = [];
    const known = new Map<string, number>();
    const indexOf = (triple: Triple) => {
      const key = JSON.stringify(triple);
      if (!known.has(key)) known.set(key, triples.push(triple) - 1);
      return known.get(key)!;
    };
    const indices = part.map(({ hypothesis, source, references }) =>
      (rater.readsReferences && references?.length ? references : [undefined]).map((reference) =>
        indexOf({ hypothesis, source, reference }),
      ),
    );
    const step = (share: number) => {
      signal?.throwIfAborted();
      onProgress?.({ task, done: start + Math.floor(share * part.length), total: segments.length, unit: "samples" });
    };
    signal?.throwIfAborted();
    const ratings = await rater.rate(triples, step);
    for (const [place, segment] of part.entries()) {
      const own = indices[place]!.map((index) => ratings[index]!);
      scored.push(summarise(rater, segment, own));
    }
  }
  return scored;
}

/** Plain JavaScript can pass anything, and a wrong shape must not become a score. */
function checkSegments({ label, needs }: Rater, segments: readonly TranslationSegment[]): void {
  const remedy = "Pass a list of { source, hypothesis, references: [reference] }.";
  if (!Array.isArray(segments)) throw new InputError({ problem: "the segments are not a list", remedy });
  for (const [index, segment] of (segments as (Partial<TranslationSegment> | null)[]).entries()) {
    const { hypothesis, source, references = [] } = segment ?? {};
    const refuse = (problem: string) => {
      throw new InputError({ problem: `segment ${index} ${problem}`, remedy });
    };
    if (typeof hypothesis !== "string") refuse("has no hypothesis");
    if (typeof source !== "string" && (source !== undefined || needs.includes("source")))
      refuse(`has no source, which ${label} needs`);
    if (!Array.isArray(references) || references.some((text) => typeof text !== "string"))
      refuse("has references that are not a list of strings");
    if (references.length === 0 && needs.includes("references")) refuse(`has no references, which ${label} needs`);
  }
}

/** `scoreSegments` for segments that come straight from a caller. */
export async function scoreChecked<Rated extends Rating>(
  rater: Rater<Rated>,
  segments: readonly TranslationSegment[],
  context: WorkContext = {},
): Promise<ScoredSegment<Rated>[]> {
  checkSegments(rater, segments);
  return scoreSegments(rater, segments, rater.label, context);
}

/** The segments' scores and their mean, with each warning said once. */
export function scoresOf(scored: readonly ScoredSegment[]): TranslationScores {
  const warnings = new Map<string, Warning & { samples: string[] }>();
  for (const [index, segment] of scored.entries()) {
    for (const warning of segment.warnings) {
      if (!warnings.has(warning.code)) warnings.set(warning.code, { ...warning, samples: [] });
      warnings.get(warning.code)!.samples.push(String(index));
    }
  }
  const scores = scored.map(({ score }) => score);
  return { score: scores.length === 0 ? null : mean(scores), scores, warnings: [...warnings.values()] };
}

/** What the `load…` function of a neural metric returns. */
export function translationScorer(rater: Rater, close: () => Promise<void>): TranslationScorer & AsyncDisposable {
  return disposable<TranslationScorer>({
    close,
    score: async (segments, context) => scoresOf(await scoreChecked(rater, segments, context)),
  });
}
