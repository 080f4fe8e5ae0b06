// Timed words as SubRip.
import { columnsOf } from "@openstbench/report/internal";
import { endsSentence, type HeardWord, textOfWords } from "./words.ts";

/** IWSLT's limits for Latin script: two lines of 42. A wide character takes two columns. */
const LINE_COLUMNS = 42;
const LINES_PER_CUE = 2;
const LONGEST_CUE_MS = 7000;
const LONGEST_PAUSE_MS = 800;

function cuesOf(words: readonly HeardWord[]): HeardWord[][][] {
  const cues: HeardWord[][][] = [];
  for (const word of words) {
    const cue = cues.at(-1);
    const line = cue?.at(-1);
    const last = line?.at(-1);
    const goesOn =
      last &&
      !endsSentence(last) &&
      word.startMs - last.endMs <= LONGEST_PAUSE_MS &&
      word.endMs - cue![0]![0]!.startMs <= LONGEST_CUE_MS;
    // As in "well-known" or "3.5", which come as several words.
    const isAttached = last && /[\p{sc=Latin}\p{sc=Cyrillic}\d]$/u.test(last.text) && /^\S/.test(word.text);
    if (isAttached || (goesOn && columnsOf(textOfWords([...line!, word])) <= LINE_COLUMNS)) line!.push(word);
    else if (goesOn && cue!.length < LINES_PER_CUE) cue!.push([word]);
    else cues.push([[word]]);
  }
  return cues;
}

const timestamp = (ms: number) => new Date(ms).toISOString().slice(11, 23).replace(".", ",");

export function formatSrt(words: readonly HeardWord[]): string {
  const blocks = cuesOf(words).map((lines, index) => {
    const { startMs } = lines[0]![0]!;
    const endMs = Math.max(startMs + 1, lines.at(-1)!.at(-1)!.endMs);
    // A blank line would end the cue.
    const texts = lines.map((line) => textOfWords(line).replace(/\s+/g, " "));
    return `${index + 1}\n${timestamp(startMs)} --> ${timestamp(endMs)}\n${texts.join("\n")}\n\n`;
  });
  return blocks.join("");
}
