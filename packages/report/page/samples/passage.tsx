import type { Finding } from "@openstbench/core";
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { directionOf, languageTag } from "./direction.ts";
import { hitsIn } from "./search.ts";
import type { Span } from "./words.ts";

export const SearchTerms = createContext<readonly RegExp[]>([]);

/** The stretch of `text` from `from` to `to`, with what the spans cover handed to `wrap`. */
function parted(
  [from, to]: Span,
  spans: readonly Span[],
  wrap: (content: ComponentChildren, span: Span) => ComponentChildren,
  inner: (span: Span) => ComponentChildren,
): ComponentChildren[] {
  const parts: ComponentChildren[] = [];
  let done = from;
  for (const span of spans.toSorted((a, b) => a[0] - b[0])) {
    const [start, end] = [Math.max(done, span[0]), Math.min(to, span[1])];
    if (start >= end) continue;
    parts.push(inner([done, start]), wrap(inner([start, end]), span));
    done = end;
  }
  return [...parts, inner([done, to])];
}

/** A stretch that a metric found wrong. */
export type Fault = { readonly span: Span; readonly severity: NonNullable<Finding["severity"]> };

type Marks = {
  text: string;
  kind?: "extra" | "missed" | "misheard";
  marked?: readonly Span[];
  faults?: readonly Fault[];
};

/** A user's text, with the search's hits set off inside the marks of `kind`, and those inside the faults. */
export function MarkedText({ text, kind, marked = [], faults = [] }: Marks) {
  const hits = hitsIn(text, useContext(SearchTerms));
  const withHits = (span: Span) =>
    parted(
      span,
      hits,
      (content) => <mark class="hit">{content}</mark>,
      (plain) => text.slice(...plain),
    );
  const withMarks = (span: Span) => parted(span, marked, (content) => <mark class={kind}>{content}</mark>, withHits);
  const severities = new Map(faults.map(({ span, severity }) => [span, severity]));
  const asFault = (content: ComponentChildren, span: Span) => (
    <span class={`fault ${severities.get(span)}`} title={`${severities.get(span)} error`}>
      {content}
    </span>
  );
  return <>{parted([0, text.length], [...severities.keys()], asFault, withMarks)}</>;
}

export function Passage({ language, ...marks }: Marks & { language: string | undefined }) {
  if (marks.text.trim() === "") return <p class="muted">(empty)</p>;
  return (
    <p class="passage" dir={directionOf(marks.text, language)} lang={languageTag(language)}>
      <MarkedText {...marks} />
    </p>
  );
}
