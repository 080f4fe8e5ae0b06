import { InputError } from "../errors.ts";

/** One output with its reference, or with several. */
export type Segment = { readonly hypothesis: string } & (
  | { readonly reference: string }
  | { readonly references: string | readonly string[] }
);

export type CheckedSegment = { readonly hypothesis: string; readonly references: readonly string[] };

const SEGMENT_SHAPE = 'Pass a list such as [{ hypothesis: "…", references: ["…"] }]. Give "" for an empty text.';

/** Throws unless both sides are text, as they may not be when the caller is JavaScript. */
export function checkSegment(segment: unknown, name: string): CheckedSegment {
  const { hypothesis, reference, references } = (segment ?? {}) as Record<string, unknown>;
  const given = references ?? reference;
  const list: unknown = typeof given === "string" ? [given] : given;
  const refuse = (problem: string) => new InputError({ problem: `${name} ${problem}`, remedy: SEGMENT_SHAPE });
  if (typeof hypothesis !== "string") throw refuse("has no hypothesis that is a string");
  if (references !== undefined && reference !== undefined) throw refuse('has both "reference" and "references"');
  if (!Array.isArray(list) || list.length === 0) throw refuse("has no reference");
  if (list.some((text) => typeof text !== "string")) throw refuse("has a reference that is not a string");
  return { hypothesis, references: list };
}

/** Gives each of a list of segments to `check`, with its name in messages. `remedy` shows what such a list looks like. */
export function checkEachSegment<Given, Checked>(
  segments: readonly Given[],
  check: (segment: Given, name: string) => Checked,
  remedy: string,
): Checked[] {
  if (!Array.isArray(segments) || segments.length === 0) {
    throw new InputError({ problem: "there is no list of segments to score", remedy });
  }
  return Array.from(segments, (segment, index) => check(segment, `segment ${index + 1}`));
}

export const checkSegments = (segments: readonly Segment[]): CheckedSegment[] =>
  checkEachSegment(segments, checkSegment, SEGMENT_SHAPE);

/** A segment's counts, which add up over a corpus, and how many references it had. */
export type SegmentCounts = { readonly counts: readonly number[]; readonly nrefs: number };

/** sacreBLEU's `nrefs` field: the number of references, or `var` where segments differ in it. */
export function nrefsOf(stats: readonly SegmentCounts[]): number | "var" {
  const first = stats[0]?.nrefs ?? 0;
  return stats.every(({ nrefs }) => nrefs === first) ? first : "var";
}
