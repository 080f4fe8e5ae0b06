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
  wrap: (content: ComponentChildren) => ComponentChildren,
  inner: (span: Span) => ComponentChildren,
): ComponentChildren[] {
  const parts: ComponentChildren[] = [];
  let done = from;
  for (const span of spans.toSorted((a, b) => a[0] - b[0])) {
    const [start, end] = [Math.max(done, span[0]), Math.min(to, span[1])];
    if (start >= end) continue;
    parts.push(inner([done, start]), wrap(inner([start, end])));
    done = end;
  }
  return [...parts, inner([done, to])];
}

type Marks = { text: string; kind?: "extra" | "missed" | "misheard"; marked?: readonly Span[] };

/** A user's text, with the search's hits set off inside the marks of `kind`. */
export function MarkedText({ text, kind, marked = [] }: Marks) {
  const hits = hitsIn(text, useContext(SearchTerms));
  const withHits = (span: Span) =>
    parted(
      span,
      hits,
      (content) => <mark class="hit">{content}</mark>,
      (plain) => text.slice(...plain),
    );
  return (
    <>
      {parted(
        [0, text.length],
        marked,
        (content) => (
          <mark class={kind}>{content}</mark>
        ),
        withHits,
      )}
    </>
  );
}

export function Passage({ language, ...marks }: Marks & { language: string | undefined }) {
  if (marks.text.trim() === "") return <p class="muted">(empty)</p>;
  return (
    <p class="passage" dir={directionOf(marks.text, language)} lang={languageTag(language)}>
      <MarkedText {...marks} />
    </p>
  );
}
