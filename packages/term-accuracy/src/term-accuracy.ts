import {
  type Finding,
  formatSignature,
  type Metric,
  measureEach,
  type Outcome,
  pooled,
  type Term,
  type Warning,
} from "@openstbench/core";
import {
  checkEachSegment,
  checkOptions,
  counted,
  FLAG,
  groupedBy,
  LANGUAGE,
  oneOf,
  SIGNATURE_JOINT,
} from "@openstbench/core/internal";
import { countTerms, type MissedTerm, type TermAccuracyOptions, type TermSegment, type TermStats } from "./count.ts";

const ID = "term-accuracy";
const REVISION = 1;
const NEEDS = ["hypothesis", "terms"] as const;

/** A result holds details for every group of every system. `samples.jsonl` has all the misses. */
const MOST_LISTED = 100;

/** What `termAccuracy` gives. */
export type TermAccuracyResult = {
  /** From 0 to 1, over all terms of all segments. `null` where no term was due. */
  readonly score: number | null;
  readonly segmentScores: readonly (number | null)[];
  /** How many terms were due, each once for each segment. */
  readonly terms: number;
  /** The terms that were missed, with the number of segments that miss each, the commonest first. */
  readonly missed: readonly (Term & { readonly segments: number })[];
  readonly signature: string;
  readonly warnings: readonly Warning[];
};

const RULES = { rule: oneOf(["occurrences", "presence"]), wholeWords: FLAG };

const scoring = pooled<TermStats>({
  terms: ({ credit, terms }) => [credit, terms],
  score: (totals) => (totals[1] ? totals[0]! / totals[1] : null),
});

const signatureOf = ({ rule = "occurrences", wholeWords }: TermAccuracyOptions) =>
  formatSignature(ID, { rule, match: wholeWords ? "words" : "substring", case: "lc" }, REVISION);

/** Which terms are due depends on the texts that the test set has. */
function dataSignature(stats: readonly TermStats[]): string {
  const has = (key: "hasSource" | "hasReference") => {
    const count = stats.filter((it) => it[key]).length;
    return count === stats.length ? "yes" : count === 0 ? "no" : "var";
  };
  return `src:${has("hasSource")}|ref:${has("hasReference")}`;
}

type Count = "terms" | "notInSource" | "notInReference" | "withEmptyTarget";

const total = (stats: readonly TermStats[], key: Count) => stats.reduce((sum, it) => sum + it[key], 0);

const spelled = ({ source, targets }: Term) => `${source ? `${source} → ` : ""}${targets.join(" / ")}`;

function missedIn(stats: readonly TermStats[]): TermAccuracyResult["missed"] {
  const byTerm = groupedBy(
    stats.flatMap(({ missed }) => missed),
    spelled,
  );
  const listed = [...byTerm.values()].map((misses) => {
    const { due: _due, found: _found, ...term } = misses[0]!;
    return { ...term, segments: misses.length };
  });
  return listed.sort((a, b) => b.segments - a.segments);
}

function findingOf(term: MissedTerm): Finding {
  const often = term.due > 1 ? ` (${term.found} of ${term.due} times)` : "";
  return { kind: "missed term", text: spelled(term) + often };
}

function warnings(stats: readonly TermStats[]): Warning[] {
  const about = (key: Count, code: string, say: (terms: string) => string) =>
    total(stats, key) === 0 ? [] : [{ code, message: say(counted(total(stats, key), "term")) }];
  return [
    ...about(
      "notInSource",
      "terms-not-in-source",
      (terms) =>
        `WMT's rule leaves out ${terms} that the sample's source lacks. Spell each as its source does, inflection included.`,
    ),
    ...about(
      "notInReference",
      "terms-not-in-reference",
      (terms) =>
        `WMT's rule leaves out ${terms} that the references do not use. Set "rule" to "presence" to ask for those too.`,
    ),
    ...about(
      "withEmptyTarget",
      "empty-term",
      (terms) => `An empty translation is accepted for ${terms}, which every output so gets right, as in WMT's count.`,
    ),
  ];
}

/** The terminology success rate of WMT25. A miss is a term of the source whose translation the output lacks. */
export function termAccuracy(segments: readonly TermSegment[], options: TermAccuracyOptions = {}): TermAccuracyResult {
  checkOptions("termAccuracy", options, RULES);
  const remedy = "Pass a list of { hypothesis, terms }, each with its source and references if there are any.";
  const stats = checkEachSegment(segments, (segment, name) => countTerms(segment, options, name), remedy);
  return {
    score: scoring.aggregate(stats),
    segmentScores: stats.map((it) => scoring.aggregate([it])),
    terms: total(stats, "terms"),
    missed: missedIn(stats),
    signature: signatureOf(options) + SIGNATURE_JOINT + dataSignature(stats),
    warnings: warnings(stats),
  };
}

/** `termAccuracy` under the metric contract. A sample in which no term is due is skipped, for every system alike. */
export function termAccuracyMetric(
  options: TermAccuracyOptions & { readonly targetLang?: string } = {},
): Metric<TermStats> {
  checkOptions("termAccuracyMetric", options, { ...RULES, targetLang: LANGUAGE });
  const count = (sample: TermSegment) => countTerms(sample, options, "the sample");
  const measureOne = (sample: TermSegment): Outcome<TermStats> => {
    const stats = count(sample);
    if (stats.terms + stats.notInReference > 0) return { stats };
    return { skipped: "no-terms", reason: "the source holds none of its terms" };
  };
  return {
    id: ID,
    label: "Terms",
    dimension: "translation",
    better: "higher",
    bounds: [0, 1],
    needs: NEEDS,
    reads: [...NEEDS, "source", "references"],
    signature: async () => signatureOf(options),
    measure: (samples, context) => measureEach({ id: ID, needs: NEEDS }, samples, measureOne, context),
    ...scoring,
    missing: (sample) => count({ ...sample, hypothesis: "", terms: sample.terms ?? [] }),
    dataSignature,
    details: (stats) => ({ terms: total(stats, "terms"), missed: missedIn(stats).slice(0, MOST_LISTED) }),
    findings: ({ missed }) => missed.map(findingOf),
    warnings,
  };
}
