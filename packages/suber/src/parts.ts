import type { Cue, SubtitlePair } from "@openstbench/core";

/** How long a cue of no length is taken to last, so that it overlaps its like. The tool fails on one with text. */
const INSTANT_MS = 0.001;

export const endMsOf = ({ startMs, endMs }: Cue): number => Math.max(endMs, startMs + INSTANT_MS);

/** Cuts both files wherever neither shows a cue. Each part has its cues in the order of their starts. */
export function partsOf(pair: SubtitlePair): SubtitlePair[] {
  const sides = ["reference", "hypothesis"] as const;
  const all = sides.flatMap((side) => pair[side].map((cue) => ({ side, cue })));
  const parts: { hypothesis: Cue[]; reference: Cue[] }[] = [];
  let latestMs = Number.NEGATIVE_INFINITY;
  for (const { side, cue } of all.sort((a, b) => a.cue.startMs - b.cue.startMs)) {
    if (cue.startMs >= latestMs) parts.push({ hypothesis: [], reference: [] });
    parts.at(-1)![side].push(cue);
    latestMs = Math.max(latestMs, endMsOf(cue));
  }
  return parts;
}
