// From runs of tagged tokens to places in the text.
import type { Finding } from "@openstbench/core";
import type { FastTokenizer, Rater, Rating } from "@openstbench/runtime/internal";
import type { TaggedRun } from "./mqm.ts";
import type { UnifiedRating } from "./unified.ts";

/** An error that XCOMET found, as unbabel-comet reports it. */
export type ErrorSpan = {
  /** Decoded from the tokens, so it is normalised and may hold `<s>` or `<unk>`. */
  readonly text: string;
  /** In code points of the hypothesis, with the end left out. The space before a word may be included. */
  readonly start: number;
  readonly end: number;
  readonly severity: TaggedRun["severity"];
  /** The mean probability of the tokens' tags. */
  readonly confidence: number;
};

export type SpanRating = Rating & { readonly spans: readonly ErrorSpan[] };

/** What transformers joins up in decoded text, in its order. */
const SPACED = [" .", " ?", " !", " ,", " ' ", " n't", " 'm", " 's", " 've", " 're"];
const tidied = (text: string) => SPACED.reduce((tidy, spaced) => tidy.replaceAll(spaced, spaced.trim()), text);

export function withSpans(rate: Rater<UnifiedRating>["rate"], tokenizer: FastTokenizer): Rater<SpanRating>["rate"] {
  async function spansOf(hypothesis: string, { ids, runs }: UnifiedRating): Promise<ErrorSpan[]> {
    // No run reaches the closing `</s>`, and the opening `<s>` stands for no text.
    const offsets = [[0, 0] as const, ...(await tokenizer.offsetsOf(hypothesis))];
    return Promise.all(
      runs.map(async ({ first, end, severity, confidence }) => ({
        text: tidied(await tokenizer.decode(ids.slice(first, end))),
        start: offsets[first]![0],
        end: offsets[end - 1]![1],
        severity,
        confidence,
      })),
    );
  }
  return async (triples, step) =>
    Promise.all(
      (await rate(triples, step)).map(async (rating, index) => ({
        score: rating.score,
        truncated: rating.truncated,
        spans: await spansOf(triples[index]!.hypothesis, rating),
      })),
    );
}

/** A span with the hypothesis's own characters from its `start` to its `end`. */
export type QuotedSpan = ErrorSpan & { readonly written: string };

export function quoted(spans: readonly ErrorSpan[], hypothesis: string): QuotedSpan[] {
  const characters = [...hypothesis];
  return spans.map((span) => ({ ...span, written: characters.slice(span.start, span.end).join("") }));
}

/** A span of no visible text, such as `<s>` alone, costs as much as any other. So it is a finding too, with no place. */
export function findingOf({ written, start, severity }: QuotedSpan): Finding {
  const finding = { kind: `${severity} error`, text: written.trim(), severity };
  if (finding.text === "") return finding;
  const from = start + written.length - written.trimStart().length; // No space takes two UTF-16 units.
  return { ...finding, span: [from, from + [...finding.text].length] };
}
