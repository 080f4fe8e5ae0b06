import type { PageOutput, PageSample } from "../../src/page-types.ts";
import { folded, type Span } from "./words.ts";

/** A pattern for each word of a query. A number is found whole, so 17 finds neither 170 nor 217. */
export const termsOf = (query: string): RegExp[] =>
  folded(query)
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => {
      const [before, after] = [/^\d/.test(word) ? "(?<!\\d)" : "", /\d$/.test(word) ? "(?!\\d)" : ""];
      return new RegExp(before + word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + after, "g");
    });

/** Also true of `17:en-de` for `17`: a manifest's id gets its languages where it recurs in several. */
export function hasId({ id, sourceLang, targetLang }: PageSample, wanted: string): boolean {
  const ending = id.startsWith(`${wanted}:`) ? id.slice(wanted.length + 1) : undefined;
  const directions = [targetLang, sourceLang, `${sourceLang}-${targetLang}`].map((it) => it?.toLowerCase());
  return id === wanted || (ending !== undefined && directions.includes(ending.toLowerCase()));
}

const searchTexts = new WeakMap<PageSample | PageOutput, string>();

function searchText(owner: PageSample | PageOutput): string {
  if (!searchTexts.has(owner)) {
    const texts =
      "id" in owner
        ? [owner.id, owner.source, ...(owner.references ?? []), ...Object.values(owner.tags ?? {})]
        : [owner.hypothesis, owner.transcript];
    searchTexts.set(owner, folded(texts.join("\n")));
  }
  return searchTexts.get(owner)!;
}

/** Whether the sample, with the outputs at `places`, holds every term. */
export function holdsAll(sample: PageSample, places: readonly number[], terms: readonly RegExp[]): boolean {
  const owners = [sample, ...places.flatMap((place) => sample.outputs[place] ?? [])];
  return terms.every((term) => owners.some((owner) => searchText(owner).search(term) >= 0));
}

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/** Where the terms stand in the text as it is written. */
export function hitsIn(text: string, terms: readonly RegExp[]): Span[] {
  if (!terms.some((term) => folded(text).search(term) >= 0)) return [];
  // Folding changes lengths, so each folded unit remembers the letter that it came from.
  const letters = Array.from(graphemes.segment(text), ({ segment, index }) => ({
    plain: folded(segment),
    span: [index, index + segment.length] as const,
  }));
  const origins = letters.flatMap(({ plain, span }) => Array<Span>(plain.length).fill(span));
  const plain = letters.map((letter) => letter.plain).join("");
  return terms.flatMap((term) =>
    Array.from(
      plain.matchAll(term),
      ({ 0: hit, index }): Span => [origins[index]![0], origins[index + hit.length - 1]![1]],
    ),
  );
}
