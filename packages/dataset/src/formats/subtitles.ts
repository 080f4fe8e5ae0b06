import { parse } from "node:path";
import type { Cue } from "@openstbench/core";
import { expectedScripts } from "@openstbench/language-policy";
import { findCues } from "@openstbench/subtitles/internal";
import type { Reading } from "../inputs.ts";
import { checkRowCount, type Table } from "../table.ts";
import { joinPieces } from "./join-pieces.ts";

/** Players pair `talk.de.srt` with `talk.wav`. */
function recordingOf(file: string): string {
  const { name } = parse(file.replace(/\.gz$/i, ""));
  const { name: bare, ext } = parse(name);
  return (expectedScripts(ext.slice(1)).length > 0 ? bare : name).normalize("NFC");
}

/** Live captions scroll: each cue repeats the last line of the one before. */
function isRolling(cues: readonly Cue[]): boolean {
  const shown = cues.map(({ lines }) => lines);
  const repeats = shown.filter(([first], index) => first !== undefined && first === shown[index - 1]?.at(-1));
  return repeats.length > Math.max(2, cues.length / 2);
}

/** A row per cue, with its place in the recording. */
export function parseSubtitles(text: string, file: string, { warnings }: Reading): Table | undefined {
  const found = findCues(text, file, (lines) => checkRowCount(lines, file));
  if (found === undefined) return undefined;
  const { cues, lineNumbers } = found;
  if (isRolling(cues)) {
    const message = `${file}: most cues repeat the last line of the one before, as scrolling captions do. The repeats are scored too.`;
    warnings.push({ code: "markup-in-text", message });
  }
  const recording = recordingOf(file);
  return {
    file,
    header: ["text", "time"],
    rows: cues.map(({ lines, startMs, endMs }, index) => ({
      line: lineNumbers[index],
      cells: [joinPieces(lines), `${startMs} to ${endMs}`],
    })),
    mainText: 0,
    cues,
    spans: cues.map(({ startMs, endMs }) => ({ recording, offsetMs: startMs, durationMs: endMs - startMs })),
  };
}
