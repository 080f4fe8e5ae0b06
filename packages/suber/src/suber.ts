import { type Cue, OptionError, type Warning } from "@openstbench/core";
import { parseSubtitles } from "@openstbench/subtitles";
import { measureWhole } from "./compare.ts";
import { detailsOf, editsAndLength, type SuberDetails, scoreOf } from "./counts.ts";
import { isLazy, type SuberOptions, settingsFrom, signatureOf } from "./settings.ts";

/** What `suber` gives: the score, the edits behind it, and the signature to report beside it. */
export type SuberResult = SuberDetails & {
  /** Edits per 100 reference words and breaks, to three decimals. It can exceed 100. */
  readonly score: number;
  readonly signature: string;
  readonly warnings: readonly Warning[];
};

const cuesOf = (subtitles: string | readonly Cue[], file: string) =>
  typeof subtitles === "string" ? parseSubtitles(subtitles, { file }) : subtitles;

/**
 * Subtitle edit rate (Wilken et al., 2022) as subtitle-edit-rate 0.4.0 computes it. Each side is the text of a SubRip
 * or WebVTT file, or its cues.
 */
export function suber(
  subtitles: { readonly hypothesis: string | readonly Cue[]; readonly reference: string | readonly Cue[] },
  options: SuberOptions = {},
): SuberResult {
  const settings = settingsFrom(options);
  const { tokenizer } = settings;
  if (isLazy(tokenizer)) {
    throw new OptionError({
      problem: "SubER's tokenizer is not loaded yet",
      remedy: "Pass what its load() resolves to.",
    });
  }
  const pair = {
    hypothesis: cuesOf(subtitles?.hypothesis, "hypothesis"),
    reference: cuesOf(subtitles?.reference, "reference"),
  };
  const { stats, warnings } = measureWhole(pair, { ...settings, tokenizer });
  return { score: scoreOf(editsAndLength(stats)), signature: signatureOf(settings), ...detailsOf(stats), warnings };
}
