import { type Finding, type Metric, measureEach, type Outcome, pooled, type SampleWith } from "@openstbench/core";
import { checkOptions, refuseOtherOptions, totalsOf } from "@openstbench/core/internal";
import { checkCues, skipIfTextless } from "@openstbench/subtitles/internal";
import { countCues, measureCues, type SubtitleExcess, type SubtitleLimitStats, shareOf } from "./count.ts";
import { type Kind, LIMIT_OPTIONS, RULES, type SubtitleLimitsOptions, settingsFrom, signatureOf } from "./settings.ts";

const NEEDS = ["hypothesisCues"] as const;

const WORDS = {
  cps: { fault: "too fast", unit: "characters per second" },
  cpl: { fault: "long line", unit: "characters" },
  lpb: { fault: "too many lines", unit: "lines" },
};

const termsOf = ({ within, total }: SubtitleLimitStats) => [within, total];

function findingOf(kind: Kind, { text, amount }: SubtitleExcess): Finding {
  // Rounded up, so that it never reads as the limit itself.
  const excess = amount === null ? "shown for no time" : `${Math.ceil(amount * 10) / 10} ${WORDS[kind].unit}`;
  return { kind: WORDS[kind].fault, text: `${text.replaceAll("\n", " / ")} (${excess})` };
}

function limitMetric(kind: Kind, options: SubtitleLimitsOptions): Metric<SubtitleLimitStats> {
  const id = `subtitle-${kind}`;
  refuseOtherOptions(id, options, ["targetLang", LIMIT_OPTIONS[kind], "asShown"]);
  checkOptions(id, options, RULES);
  const settings = settingsFrom(kind, options);

  /** A sample without cues weighs nothing, as its words may be in a neighbour. But an empty file is a missing one. */
  function measureOne({ hypothesisCues, wholeSubtitles }: SampleWith<"hypothesisCues">): Outcome<SubtitleLimitStats> {
    return skipIfTextless(wholeSubtitles) ?? measureCues(checkCues(hypothesisCues, "the hypothesis"), settings);
  }

  return {
    id,
    label: `Subtitle ${kind.toUpperCase()}`,
    dimension: "translation",
    better: "higher",
    bounds: [0, 1],
    needs: NEEDS,
    // The reference says how much a missing file weighs. Naming it also tells the rule of coverage that a sample can
    // weigh nothing through no fault of the system.
    reads: [...NEEDS, "referenceCues", "wholeSubtitles"],
    signature: async () => signatureOf(settings),
    measure: (samples, context) => measureEach({ id, needs: NEEDS }, samples, measureOne, context),
    ...pooled({ terms: termsOf, score: (totals) => shareOf(totals[0]!, totals[1]!) }),
    missing: ({ referenceCues = [] }) => ({
      within: 0,
      total: countCues(referenceCues, settings).total || 1,
      over: [],
    }),
    details(stats) {
      const [within = 0, total = 0] = totalsOf(stats, termsOf);
      return { limit: settings.limit, within, total };
    },
    findings: ({ over }) => over.map((excess) => findingOf(kind, excess)),
    warnings: () => settings.warnings,
  };
}

/** The share of blocks within the limit on characters per second, under the metric contract. */
export const subtitleCpsMetric = (options: Omit<SubtitleLimitsOptions, "maxCpl" | "maxLpb"> = {}) =>
  limitMetric("cps", options);

/** The share of lines within the limit on characters per line, under the metric contract. */
export const subtitleCplMetric = (options: Omit<SubtitleLimitsOptions, "maxCps" | "maxLpb"> = {}) =>
  limitMetric("cpl", options);

/** The share of blocks within the limit on lines per block, under the metric contract. */
export const subtitleLpbMetric = (options: Omit<SubtitleLimitsOptions, "maxCps" | "maxCpl"> = {}) =>
  limitMetric("lpb", options);
