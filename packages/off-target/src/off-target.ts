import {
  formatSignature,
  type Metric,
  meanOf,
  measureEach,
  OptionError,
  type Outcome,
  type Sample,
  type Skip,
  type Warning,
} from "@openstbench/core";
import {
  checkEachSegment,
  checkOptions,
  groupedBy,
  isExcusable,
  LANGUAGE,
  optionWord,
  shortfallOf,
} from "@openstbench/core/internal";
import { IDENTIFIER, loadDetector } from "./identify.ts";
import { judge, type OffTargetStats, withoutVerdict } from "./judge.ts";
import { codeOf, targetOf } from "./languages.ts";
import { type OffTargetSegment, textsOf } from "./segments.ts";

const ID = "off-target";
const REVISION = 1;
const NEEDS = ["hypothesis"] as const;

/** The language that was asked for. */
export type OffTargetOptions = {
  /** A code or an English name. A script in it counts, as in `sr-Latn`. Nothing can be measured without it. */
  readonly targetLang?: string;
};

/** By language code, how many of the judged outputs are in it, the commonest first. */
export type OffTargetDetails = { readonly languages: Readonly<Record<string, number>> };

/** What `offTarget` gives: the share, each segment's verdict, and the signature to report beside them. */
export type OffTargetResult = OffTargetDetails & {
  /** From 0 to 1. Empty and stunted outputs count as off target. `null` if every segment was skipped. */
  readonly score: number | null;
  /** Each output's language, or why it has none. */
  readonly segments: readonly ({ readonly language: string; readonly isOffTarget: boolean } | Skip)[];
  readonly signature: string;
  readonly warnings: readonly Warning[];
};

function requireLanguage({ targetLang }: OffTargetOptions): string {
  if (targetLang !== undefined && codeOf(targetLang) !== "") return targetLang;
  throw new OptionError({
    problem: "off-target needs the language that the outputs should be in",
    remedy: `Give it, as in ${optionWord("targetLang", "de")}.`,
  });
}

const SHARE = meanOf<OffTargetStats>(({ offTarget }) => offTarget);

function signatureOf(targetLang: string): string {
  const script = targetOf(targetLang)?.scripts.join("+").toLowerCase();
  return formatSignature(ID, { lang: codeOf(targetLang), script, lid: IDENTIFIER }, REVISION);
}

function detailsOf(stats: readonly OffTargetStats[]): OffTargetDetails {
  const found = stats.flatMap(({ language }) => language ?? []);
  const counts = [...groupedBy(found, String)].map(([language, all]) => [language, all.length] as const);
  return { languages: Object.fromEntries(counts.sort((a, b) => b[1] - a[1])) };
}

function warningsFor(targetLang = ""): Warning[] {
  const target = targetOf(targetLang);
  if (!target?.twins.length) return [];
  const message = `off-target cannot tell ${target.code} from ${target.twins.join(" or ")}, so such an output counts as on target.`;
  return [{ code: "similar-languages", message }];
}

/** The share of outputs that are in another language than `targetLang`. The first call loads the identifier. */
export async function offTarget(
  segments: readonly OffTargetSegment[],
  options: OffTargetOptions & { readonly targetLang: string },
): Promise<OffTargetResult> {
  checkOptions(ID, options ?? {}, { targetLang: LANGUAGE });
  const targetLang = requireLanguage(options ?? {});
  const checked = checkEachSegment(segments, textsOf, 'Pass [{ hypothesis: "…" }].');
  const detector = await loadDetector();
  const verdicts = checked.map((texts) => judge(texts, targetLang, detector));
  const stats = verdicts.flatMap((verdict, index) => {
    if (!("skipped" in verdict)) return verdict;
    return isExcusable(verdict.skipped) ? [] : withoutVerdict(checked[index]!, targetLang);
  });
  const shortfall = shortfallOf(stats.filter((it) => it.offTarget === null).length, stats.length);
  const message = `off-target ${shortfall}. Give references or sources, to show where a short output is right.`;
  return {
    score: SHARE.aggregate(stats),
    ...detailsOf(stats),
    segments: verdicts.map((it) =>
      "skipped" in it ? it : { language: it.language!, isOffTarget: it.offTarget === 1 },
    ),
    signature: signatureOf(targetLang),
    warnings: [...warningsFor(targetLang), ...(shortfall ? [{ code: "incomplete", message }] : [])],
  };
}

/** The off-target share under the metric contract. */
export function offTargetMetric(options: OffTargetOptions = {}): Metric<OffTargetStats> {
  checkOptions(ID, options, { targetLang: LANGUAGE });
  // `sr-Latn` and `sr-Cyrl` are scored by one metric, so a sample's own spelling decides the script.
  const languageFor = ({ targetLang }: Sample) =>
    codeOf(targetLang) === codeOf(requireLanguage(options)) ? targetLang! : requireLanguage(options);
  return {
    id: ID,
    label: "Off-target",
    dimension: "translation",
    better: "lower",
    bounds: [0, 1],
    needs: NEEDS,
    reads: [...NEEDS, "references", "source", "sourceLang", "targetLang"],
    check: async () => void requireLanguage(options),
    signature: async () => signatureOf(requireLanguage(options)),
    async measure(samples, context) {
      requireLanguage(options);
      const detector = await loadDetector();
      const measureOne = (sample: Sample): Outcome<OffTargetStats> => {
        const verdict = judge(textsOf(sample, "the sample"), languageFor(sample), detector);
        return "skipped" in verdict ? verdict : { stats: verdict };
      };
      return measureEach({ id: ID, needs: NEEDS }, samples, measureOne, context);
    },
    ...SHARE,
    missing: (sample) => withoutVerdict(sample, languageFor(sample)),
    details: detailsOf,
    findings: ({ offTarget, language }) => (offTarget && language ? [{ kind: "wrong language", text: language }] : []),
    warnings: () => warningsFor(options.targetLang),
  };
}
