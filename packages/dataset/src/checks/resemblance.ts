// A likeness that is cheap in a process that has only just started: the engine's own string search does the work.
import type { Sample } from "@openstbench/core";
import type { Texts } from "./texts.ts";

const OUTPUT_CHARACTERS = 120;
const REFERENCE_CHARACTERS = 200;
const MOST_PIECES = 32;

/** From here on come kana, Chinese characters and Hangul, of which two say as much as four letters. */
const FIRST_SYLLABIC = 0x3040;

/** Spaces and punctuation, which transcripts lack and tokenisers move. */
const NOT_LETTERS = /[\s!-/:-@[-`{-\xbf\u2010-\u206f\u3000-\u303f\uff01-\uff0f\uff1a-\uff1f]+/g;

const lettersOf = (text: string, most: number) => text.slice(0, most).toLowerCase().replace(NOT_LETTERS, "");

export type Probe = {
  readonly id: string;
  readonly output: string;
  readonly references: readonly string[];
  /** Short runs of the output's letters. */
  readonly pieces: string[];
};

/** A text that recurs has no one place, so it is taken once. */
export function probesFrom(samples: readonly Sample[], { of }: Texts): Probe[] {
  const [seenOutputs, seenReferences] = [new Set<string>(), new Set<string>()];
  const probes: Probe[] = [];
  for (const sample of samples) {
    const output = lettersOf(of(sample) ?? "", OUTPUT_CHARACTERS);
    const references = (sample.references ?? []).map((text) => lettersOf(text, REFERENCE_CHARACTERS)).filter(Boolean);
    if (!output || !references[0] || seenOutputs.has(output) || seenReferences.has(references[0])) continue;
    seenOutputs.add(output);
    seenReferences.add(references[0]);
    probes.push({ id: sample.id, output, references, pieces: [] });
  }
  // What two other samples both have is probably a template, which says nothing about which sentence is which.
  const wholes = probes.map(({ output, references }) => `${output} ${references.join(" ")}`);
  for (const [index, { output, pieces }] of probes.entries()) {
    const one = wholes[(index + 1) % wholes.length]!;
    const another = wholes[(index + 2) % wholes.length]!;
    const step = Math.ceil(output.length / MOST_PIECES);
    for (let at = 0; at < output.length; at += step) {
      const end = at + (output.charCodeAt(at) < FIRST_SYLLABIC ? 4 : 2);
      if (end > output.length) break;
      const piece = output.slice(at, end);
      if (probes.length < 3 || !one.includes(piece) || !another.includes(piece)) pieces.push(piece);
    }
  }
  return probes;
}

/** The share of one probe's pieces that the likest reference of another has, less where that is much longer. */
export function resemblance({ output, pieces }: Probe, { references }: Probe): number {
  let best = 0;
  for (const reference of references) {
    let found = 0;
    for (let at = 0; at < pieces.length; at++) if (reference.includes(pieces[at]!)) found++;
    best = Math.max(best, (found / pieces.length) * Math.min(1, (2 * output.length) / reference.length));
  }
  return best;
}
