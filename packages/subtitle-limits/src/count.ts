import type { Cue, Warning } from "@openstbench/core";
import { trimWhitespace } from "@openstbench/core/internal";
import { isVisible } from "@openstbench/subtitles/internal";
import { eastAsianWidth } from "get-east-asian-width";
import type { Settings } from "./settings.ts";

/** A block or a line that is over its limit. `amount` is in the limit's unit, and `null` for a block with no time. */
export type SubtitleExcess = { readonly startMs: number; readonly text: string; readonly amount: number | null };

/** How many blocks or lines there are, how many of them are within the limit, and those that are not. */
export type SubtitleLimitStats = {
  readonly within: number;
  readonly total: number;
  readonly over: readonly SubtitleExcess[];
};

/** IWSLT's scorer takes an empty cue for one line of no characters, with which a system could pad its share. */
function linesOf({ lines, markedUp = lines }: Cue, asShown: boolean): string[] {
  if (asShown) return lines.filter(isVisible).map(trimWhitespace);
  return markedUp.length === 0 ? [""] : markedUp.map(trimWhitespace);
}

/** In code points, spaces included. */
function lengthOf(text: string, { countsHalfWidth }: Settings): number {
  let length = 0;
  for (const character of text) length += countsHalfWidth ? eastAsianWidth(character.codePointAt(0)!) / 2 : 1;
  return length;
}

/** What is held to the limit in one cue: each of its lines, or the whole. */
function amountsIn(cue: Cue, settings: Settings): { text: string; amount: number }[] {
  const lines = linesOf(cue, settings.asShown);
  if (settings.kind === "cpl" || lines.length === 0)
    return lines.map((text) => ({ text, amount: lengthOf(text, settings) }));
  const text = lines.join("\n");
  if (settings.kind === "lpb") return [{ text, amount: lines.length }];
  const length = lengthOf(lines.join(""), settings);
  return [{ text, amount: length === 0 ? 0 : length / ((cue.endMs - cue.startMs) / 1000) }];
}

export function countCues(cues: readonly Cue[], settings: Settings): SubtitleLimitStats {
  const over: SubtitleExcess[] = [];
  let total = 0;
  for (const cue of cues) {
    for (const { text, amount } of amountsIn(cue, settings)) {
      total++;
      if (amount > settings.limit)
        over.push({ startMs: cue.startMs, text, amount: Number.isFinite(amount) ? amount : null });
    }
  }
  return { within: total - over.length, total, over };
}

const differing = (message: string): Warning => ({ code: "scorer-differs", message });

const SCORER_COUNTS_MORE = differing(
  'IWSLT\'s scorer also counts markup and empty cues, which moves its share here. Set "asShown" to false for its number.',
);
const UNSEEN_IS_COUNTED = differing(
  'Markup and empty cues are counted, as by IWSLT\'s scorer, which moves the share here. Leave "asShown" true to count what viewers see.',
);

/** The statistics, with a warning if the other way of counting gives others. */
export function measureCues(cues: readonly Cue[], settings: Settings) {
  const stats = countCues(cues, settings);
  const other = countCues(cues, { ...settings, asShown: !settings.asShown });
  const agrees = other.within === stats.within && other.total === stats.total;
  return { stats, warnings: agrees ? [] : [settings.asShown ? SCORER_COUNTS_MORE : UNSEEN_IS_COUNTED] };
}

export const shareOf = (within: number, total: number): number | null => (total === 0 ? null : within / total);
