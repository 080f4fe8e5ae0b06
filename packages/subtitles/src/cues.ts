import { type Cue, InputError, type Skip, type SubtitlePair } from "@openstbench/core";

const CUES_SHAPE =
  'Give the text of a SubRip or WebVTT file, or cues such as [{ startMs: 0, endMs: 1500, lines: ["…"] }].';

const isLines = (value: unknown) =>
  Array.isArray(value) && value.every((line) => typeof line === "string" && !line.includes("\n"));

function faultOf(cue: Partial<Cue> | undefined): string | undefined {
  const { startMs = Number.NaN, endMs = Number.NaN, lines, markedUp = [] } = cue ?? {};
  if (!Number.isFinite(startMs) || !Number.isFinite(endMs)) return "has no startMs and endMs that are numbers";
  if (endMs < startMs) return "ends before it starts";
  return isLines(lines) && isLines(markedUp) ? undefined : "does not have its lines as a list, a string for each";
}

/** Throws unless these are sound cues, as they may not be when the caller is JavaScript. */
export function checkCues(cues: readonly Cue[], name: string): readonly Cue[] {
  if (!Array.isArray(cues)) throw new InputError({ problem: `${name} is no list of cues`, remedy: CUES_SHAPE });
  for (const [index, cue] of cues.entries()) {
    const fault = faultOf(cue);
    if (fault) throw new InputError({ problem: `cue ${index + 1} of ${name} ${fault}`, remedy: CUES_SHAPE });
  }
  return cues;
}

/** Editors keep an empty line or cue in a file with a character that has no width. */
export const isVisible = (line: string): boolean => /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u.test(line);

/** Every sample of a recording asks, and a file of empty cues is read to its end. */
const known = new WeakMap<readonly Cue[], boolean>();

function hasText(file: readonly Cue[]): boolean {
  if (!known.has(file))
    known.set(
      file,
      checkCues(file, "wholeSubtitles").some(({ lines }) => lines.some(isVisible)),
    );
  return known.get(file)!;
}

/** A file with no text is a missing output, where the reference has some. */
export function skipIfTextless(whole: SubtitlePair | undefined): Skip | undefined {
  if (whole === undefined || hasText(whole.hypothesis) || !hasText(whole.reference)) return undefined;
  return { skipped: "no-output", reason: "the system's subtitles for this recording have no text" };
}
