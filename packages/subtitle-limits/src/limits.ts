import type { Cue, Warning } from "@openstbench/core";
import { checkOptions } from "@openstbench/core/internal";
import { parseSubtitles } from "@openstbench/subtitles";
import { checkCues } from "@openstbench/subtitles/internal";
import { measureCues, type SubtitleLimitStats, shareOf } from "./count.ts";
import { type Kind, RULES, type SubtitleLimitsOptions, settingsFrom, signatureOf } from "./settings.ts";

/** How subtitles keep to one limit. */
export type SubtitleLimitResult = SubtitleLimitStats & {
  /** The share within the limit, from 0 to 1. `null` where there is no text. */
  readonly score: number | null;
  readonly limit: number;
  readonly signature: string;
  readonly warnings: readonly Warning[];
};

/**
 * How subtitles keep to IWSLT's limits on characters per second, characters per line and lines per block. They are the
 * text of a SubRip or WebVTT file, or its cues.
 */
export function subtitleLimits(
  subtitles: string | readonly Cue[],
  options: SubtitleLimitsOptions = {},
): Readonly<Record<"cps" | "cpl" | "lpb", SubtitleLimitResult>> {
  checkOptions("subtitleLimits", options, RULES);
  const cues = typeof subtitles === "string" ? parseSubtitles(subtitles) : checkCues(subtitles, "the input");
  function resultOf(kind: Kind): SubtitleLimitResult {
    const settings = settingsFrom(kind, options);
    const { stats, warnings } = measureCues(cues, settings);
    return {
      score: shareOf(stats.within, stats.total),
      limit: settings.limit,
      signature: signatureOf(settings),
      ...stats,
      warnings: [...settings.warnings, ...warnings],
    };
  }
  return { cps: resultOf("cps"), cpl: resultOf("cpl"), lpb: resultOf("lpb") };
}
