// Makes pairs of SubRip files from sentences. The recorded answers of `suber` and `subtitle-limits` are for the files
// that this gives, so record them anew after a change here.
import type { Cue } from "@openstbench/core";
import { seededRandom } from "@openstbench/core/internal";

export type Texts = { readonly hypothesis: string; readonly reference: string };

export type Style = {
  readonly language: string;
  /** How often a sentence is followed by a pause. With 0 the files have no gap in common. */
  readonly pauses: number;
  /** How often a cue has markup, overlaps the next or is followed by an empty one. */
  readonly mess: number;
};

/** Characters a line, and characters a second. */
const PACES: Record<string, readonly [number, number]> = { zh: [16, 7], ja: [13, 4], ko: [16, 10] };

const MARKUP = [
  (line: string) => `<i>${line}</i>`,
  (line: string) => `<font color="#ffff00">${line}</font>`,
  (line: string) => `{\\an8}${line}`,
  (line: string) => `- ${line} …`,
  (line: string) => `<b>\n${line}\n</b>`,
];

const clock = (ms: number) => new Date(ms).toISOString().slice(11, 23).replace(".", ",");

export const subRip = (cues: readonly Cue[]): string =>
  cues
    .map(({ startMs, endMs, lines }, i) => [i + 1, `${clock(startMs)} --> ${clock(endMs)}`, ...lines, ""].join("\n"))
    .join("\n");

/** Each side breaks the sentences in its own way. The hypothesis is early or late, and now and then lacks a cue. */
export function subtitled(sentences: readonly Texts[], { language, pauses, mess }: Style, seed: number): Texts {
  const random = seededRandom(seed);
  const [lineLength, perSecond] = PACES[language] ?? [42, 17];

  function linesOf(sentence: string): string[] {
    const lines: string[] = [];
    let room = 0;
    for (const piece of sentence.match(language === "zh" || language === "ja" ? /\w+|./gu : /\S+\s*/g) ?? []) {
      if (piece.length > room) {
        lines.push("");
        room = lineLength * (0.6 + 0.55 * random());
      }
      lines[lines.length - 1] += piece;
      room -= piece.length;
    }
    return lines.map((line) => line.trim()).filter(Boolean);
  }

  function cuesOf(sentence: string, fromMs: number, durationMs: number): Cue[] {
    const lines = linesOf(sentence);
    const msPerCharacter = durationMs / lines.join("").length;
    const cues: Cue[] = [];
    for (let startMs = Math.round(fromMs); lines.length > 0; ) {
      const own = lines.splice(0, [1, 1, 2, 2, 2, 2, 2, 3][Math.floor(random() * 8)]);
      const endMs = startMs + Math.ceil(own.join("").length * msPerCharacter);
      if (random() < mess) own[0] = MARKUP[Math.floor(random() * MARKUP.length)]!(own[0]!);
      cues.push({ startMs, endMs: endMs + (random() < mess ? 700 : 0), lines: own });
      if (random() < mess / 3) cues.push({ startMs: endMs, endMs: endMs + 400, lines: [] });
      startMs = endMs + (random() < pauses ? 80 : 0);
    }
    return cues;
  }

  const hypothesis: Cue[] = [];
  const reference: Cue[] = [];
  let nowMs = 2000;
  for (const sentence of sentences) {
    const durationMs = 500 + (1000 * sentence.reference.length * (0.6 + 0.6 * random())) / perSecond;
    const lateMs = pauses > 0 && random() < 0.2 ? 0 : 1000 * (random() - 0.3);
    reference.push(...cuesOf(sentence.reference, nowMs, durationMs));
    hypothesis.push(...cuesOf(sentence.hypothesis, nowMs + lateMs, durationMs).filter(() => random() > 0.03));
    nowMs += durationMs + (random() < pauses ? 300 + 2500 * random() : 0);
  }
  const fileOf = (cues: Cue[]) => subRip(cues.sort((a, b) => a.startMs - b.startMs));
  return { hypothesis: fileOf(hypothesis), reference: fileOf(reference) };
}
