// Unicode has several spellings for many letters. They look the same, and no metric matches one with another.
import type { Sample, Warning } from "@openstbench/core";
import { counted, groupedBy } from "@openstbench/core/internal";
import { quote, quoteSome } from "../wording.ts";
import { linesOf, probed, type Texts } from "./texts.ts";

const PROBES = 300;
const READ_CHARACTERS = 1000;

/** NFC, and what it leaves alone: Arabic letters in their joined shapes, and the order and parts of Thai and Lao vowels. */
const standard = (text: string) =>
  text
    .replace(/[\ufb50-\ufdef\ufe70-\ufefc]/g, (shape) => shape.normalize("NFKC"))
    .replace(/([\u0e48-\u0e4b])([\u0e31\u0e34-\u0e37])/g, "$2$1")
    .replace(/\u0e4d([\u0e48-\u0e4b]?)\u0e32/g, "$1\u0e33")
    .replace(/\u0ecd([\u0ec8-\u0ecb]?)\u0eb2/g, "$1\u0eb3")
    .normalize("NFC");

/** Each letter with its marks, the rest of its Hangul syllable, or its Thai or Lao vowel "am" in either spelling. */
const lettersOf = (text: string): string[] =>
  text.match(/\p{L}(?:[\u0e4d\u0ecd]\p{M}?[\u0e32\u0eb2]|\p{M}|[\u0e33\u0eb3\u1160-\u11ff])*/gu) ?? [];

const isDecomposed = (letter: string) => letter.normalize("NFC").length < letter.length;

const textOf = (samples: readonly Sample[], texts: Texts) =>
  linesOf(samples, texts)
    .map((line) => line.slice(0, READ_CHARACTERS))
    .join("\n");

/** From the standard spelling of each letter in `text` to its commonest one there. */
function usualSpellings(text: string): Map<string, string> {
  const rarestFirst = [...groupedBy(lettersOf(text), String)].sort(([, a], [, b]) => a.length - b.length);
  return new Map(rarestFirst.map(([letter]) => [standard(letter), letter]));
}

const codesOf = (letter: string) =>
  [...letter].map((part) => `U+${part.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`).join(" ");

/**
 * Letters of `texts` that the other side of the comparison spells otherwise. Not being NFC is no fault in itself: sound
 * Hindi, Arabic or Burmese often is not. Of two sides that differ, the one that is not NFC is named.
 */
export function speltOtherwise(samples: readonly Sample[], texts: Texts, all: readonly Texts[]): Warning[] {
  const some = probed(samples, PROBES);
  const text = textOf(some, texts);
  if (!/[^\0-\u02ff\u2010-\u206f]/.test(text) || standard(text) === text) return [];

  const other = all.find(({ role }) => role !== texts.role) ?? all.find((it) => it !== texts && it.role === "output");
  const usual = usualSpellings(other ? textOf(some, other) : "");
  const isOtherDecomposed = [...usual.values()].some(isDecomposed);
  const oddLetters = [...new Set(lettersOf(text))].filter((letter) => {
    if (standard(letter) === letter) return false;
    const theirs = usual.get(standard(letter));
    return theirs === undefined ? isDecomposed(letter) && !isOtherDecomposed : theirs !== letter;
  });
  const odd = new Set(oddLetters);
  const oddLetterIn = (sample: Sample) => {
    const line = texts.of(sample) ?? "";
    if (standard(line) === line) return undefined;
    const theirs = other?.of(sample)?.slice(0, READ_CHARACTERS) ?? "";
    return lettersOf(line.slice(0, READ_CHARACTERS)).find((letter) => odd.has(letter) && !theirs.includes(letter));
  };
  const first = some.find(oddLetterIn);
  if (first === undefined) return [];

  const ids = samples.filter(oddLetterIn).map(({ id }) => id);
  const letter = oddLetterIn(first)!;
  const wanted = usual.get(standard(letter)) ?? standard(letter);
  const remedy =
    letter.normalize("NFC") === wanted.normalize("NFC") ? "convert all texts to NFC" : "use one spelling in all texts";
  const message = `${texts.title} hold letters that are decomposed or otherwise spelt, such as ${quote(wanted)} as ${codesOf(letter)} for ${codesOf(wanted)}, in ${counted(ids.length, "sample")}: ${quoteSome(ids)}. They look the same but do not match: ${remedy}.`;
  return [{ code: "decomposed-accents", message, samples: ids }];
}
