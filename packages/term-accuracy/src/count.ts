import { InputError, type Term } from "@openstbench/core";
import { foldedTerm, isRecord } from "@openstbench/core/internal";
import { occurrences } from "./occurrences.ts";

/** One output, with the terms that it should use. Without `source`, each is due once. */
export type TermSegment = {
  readonly hypothesis: string;
  readonly terms: readonly Term[];
  readonly source?: string;
  readonly references?: readonly string[];
};

/** How terms are counted. */
export type TermAccuracyOptions = {
  /**
   * `occurrences`, the default, is WMT25's rule for documents: a term is due as often as the source has it, and only
   * if a reference uses it. `presence` is its rule for sentences, without lemmas: once, whatever the reference says.
   */
  readonly rule?: "occurrences" | "presence";
  /** Finds no term within a longer word, such as `Bank` in `Bankett`. Inflected forms are then misses too. */
  readonly wholeWords?: boolean;
};

/** A term that the output holds less often than it is `due`. */
export type MissedTerm = Term & { readonly due: number; readonly found: number };

/** `credit` is the sum of each term's share of its due occurrences. */
export type TermStats = {
  readonly terms: number;
  readonly credit: number;
  readonly missed: readonly MissedTerm[];
  /** The listed terms that were left out because the source does not spell them so. */
  readonly notInSource: number;
  /** The source's terms that were left out because no reference uses them. */
  readonly notInReference: number;
  /** Those of `terms` that every output holds, as WMT counts an empty translation. */
  readonly withEmptyTarget: number;
  /** The texts against which the terms were checked. */
  readonly hasSource: boolean;
  readonly hasReference: boolean;
};

const MOST_COMPARISONS = 2e9;

const isTexts = (value: unknown) => Array.isArray(value) && value.every((it) => typeof it === "string");

const isTerm = (term: unknown) => isRecord(term) && typeof (term.source ?? "") === "string" && isTexts(term.targets);

/** JavaScript callers are not type-checked. */
function checkSegment(segment: TermSegment, name: string): void {
  const { hypothesis, terms, source = "", references = [] } = segment ?? {};
  if (!isTexts([hypothesis, source]) || !isTexts(references) || !Array.isArray(terms) || !terms.every(isTerm)) {
    const remedy =
      'Give { hypothesis: "…", source: "…", references: ["…"], terms: [{ source: "bank", targets: ["Bank"] }] }.';
    throw new InputError({ problem: `${name} is not an output with a list of terms`, remedy });
  }
  const variants = terms.reduce((sum, { targets }) => sum + 1 + targets.length, 0);
  const characters = [hypothesis, source, ...references].reduce((sum, { length }) => sum + length, 0);
  if (variants * characters <= MOST_COMPARISONS) return;
  const problem = `${name} has ${variants} terms and translations for ${characters} characters, whose product is over the limit of ${MOST_COMPARISONS}`;
  throw new InputError({ problem, remedy: "Split it into shorter samples.", skipped: "too-long" });
}

export function countTerms(segment: TermSegment, options: TermAccuracyOptions, name: string): TermStats {
  checkSegment(segment, name);
  const { rule = "occurrences", wholeWords = false } = options;
  const output = foldedTerm(segment.hypothesis);
  const source = segment.source === undefined ? undefined : foldedTerm(segment.source);
  const references = rule === "occurrences" ? (segment.references ?? []).map(foldedTerm) : [];
  const stats = {
    terms: 0,
    credit: 0,
    missed: [] as MissedTerm[],
    notInSource: 0,
    notInReference: 0,
    withEmptyTarget: 0,
  };
  for (const term of segment.terms) {
    const sourceTerm = foldedTerm(term.source ?? "").trim();
    const targets = term.targets.map((target) => foldedTerm(target).trim());
    const inSource = source === undefined || sourceTerm === "" ? 1 : occurrences(source, sourceTerm, wholeWords);
    if (targets.length === 0 || (sourceTerm === "" && term.source !== undefined)) continue;
    if (inSource === 0) {
      stats.notInSource++;
      continue;
    }
    if (targets.includes("")) {
      stats.terms++;
      stats.credit++;
      stats.withEmptyTarget++;
      continue;
    }
    const countIn = (text: string) => targets.reduce((sum, target) => sum + occurrences(text, target, wholeWords), 0);
    if (references.length > 0 && !references.some(countIn)) {
      stats.notInReference++;
      continue;
    }
    const [due, found] = [rule === "presence" ? 1 : inSource, countIn(output)];
    stats.terms++;
    stats.credit += Math.min(1, found / due);
    if (found < due) stats.missed.push({ ...term, due, found });
  }
  return { ...stats, hasSource: source !== undefined, hasReference: references.length > 0 };
}
