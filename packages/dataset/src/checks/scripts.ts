import type { Sample, Warning } from "@openstbench/core";
import { groupedBy, optionWord } from "@openstbench/core/internal";
import { expectedScripts, languagePolicy } from "@openstbench/language-policy";
import { quote } from "../wording.ts";
import { linesOf, probed, type Texts } from "./texts.ts";
import { BEYOND_LATIN, type Writing, writingsOf } from "./writing.ts";

const PROBES = 40;
const READ_CHARACTERS = 100;

/** A language for each script that needs its own tokenizer. */
const UNSPACED: Readonly<Record<string, string>> = {
  Han: "zh",
  Japanese: "ja",
  Hangul: "ko",
  Thai: "th",
  Lao: "lo",
  Khmer: "km",
  Myanmar: "my",
  Tibetan: "bo",
};

/** Japanese and Korean may be all in Chinese characters, as in names and headlines, but do not use these common ones. */
const ONLY_CHINESE = /[这這们們吗嗎么麼呢吧很你她说为对从发过还时个]/;

/** Whether a line may be in `language`. `undefined` where it cannot be told. */
function fits({ script, words, scripts }: Writing, language: string, expected: readonly string[]): boolean | undefined {
  if (script === "Japanese") return expected.includes("Hiragana") || (language === "ko" && scripts.includes("Hangul"));
  if (script === "Han" && (language === "ja" || language === "ko")) {
    if (scripts.some((other) => other !== "Han" && expected.includes(other))) return true;
    return ONLY_CHINESE.test(words.join("")) ? false : undefined;
  }
  // Latin names turn up in every language, so they neither prove nor disprove one.
  return expected.includes(script) || scripts.some((other) => other !== "Latin" && expected.includes(other));
}

/** A name or a loan word such as "OK" says nothing about the language. */
function areSentences(lines: readonly Writing[]): boolean {
  const words = lines.flatMap((line) => line.words);
  const { script } = lines[0]!;
  if (script in UNSPACED) return words.join("").length >= 4;
  if (script !== "Latin") return words.length >= 2;
  return words.length >= 10 || words.filter((word) => word === word.toLowerCase()).length >= 2;
}

/** The lines in the commonest script of `lines`, if `lines` are more than `share` of `total`. */
function prevailing(lines: readonly Writing[], share: number, total: number): Writing[] | undefined {
  if (lines.length <= share * total) return undefined;
  const [commonest] = [...groupedBy(lines, ({ script }) => script).values()].sort((a, b) => b.length - a.length);
  return areSentences(commonest!) ? commonest : undefined;
}

/**
 * The end of a sentence about `lines`, if their script is at odds with `stated`. Each line has one vote.
 * `isConfirmed` if the references fit the language, so that another flag would not help.
 */
function mismatchOf(lines: readonly string[], stated: string | undefined, isConfirmed: boolean) {
  const expected = expectedScripts(stated);
  if ((expected.length === 0 || expected.includes("Latin")) && !BEYOND_LATIN.test(lines.join(""))) return undefined;
  const { language, errorRateUnit } = languagePolicy(stated);
  const writings = writingsOf(lines, expected).filter((writing) => writing !== undefined);
  const votes = expected.length === 0 ? [] : writings.map((writing) => fits(writing, language, expected));
  const against = writings.filter((_, index) => votes[index] === false);
  const foreign = prevailing(against, 0.8, votes.filter((vote) => vote !== undefined).length);
  const unspaced = errorRateUnit === "wer" ? writings.filter(({ script }) => script in UNSPACED) : [];
  const script = (foreign ?? prevailing(unspaced, 0.3, writings.length))?.[0]?.script;
  if (script === undefined) return undefined;

  const likely = UNSPACED[script];
  const isMixed = foreign === undefined && unspaced.length < 0.7 * writings.length;
  const fix =
    likely === undefined
      ? `Check the files and ${optionWord("targetLang")}`
      : `Pass ${optionWord("targetLang", likely)}`;
  const advice = isMixed ? "Give each row its language in a target_lang column" : fix;
  const remedy =
    isConfirmed && foreign
      ? "Check that the right file was given"
      : `${advice}: the language decides how words are counted`;
  let clash = stated === undefined ? "no target language is given" : `the target language is ${quote(stated)}`;
  // Such a code may be the right one, as "wuu" or "shn_Mymr". What is wrong is how its text would be cut.
  if (stated !== undefined && !foreign && !isMixed)
    clash = `${quote(stated)} has no tokenizer, so they are cut at spaces`;
  const text = `${isMixed ? "partly " : ""}in ${script} script, but ${clash}. ${remedy}.`;
  return { text, isForeign: foreign !== undefined };
}

/** `samples` have one target language. `isForeign` if a text is not in that language at all. */
export function wrongScript(
  samples: readonly Sample[],
  present: readonly Texts[],
): { warning: Warning; isForeign: boolean } | undefined {
  const some = probed(samples, PROBES);
  // The first kind of text that disagrees is enough: if the references do, the language is wrong for all.
  for (const texts of present) {
    const lines = linesOf(some, texts).map((line) => line.slice(0, READ_CHARACTERS));
    const isConfirmed = texts.role === "output" && present[0]!.role === "reference";
    const found = mismatchOf(lines, samples[0]!.targetLang, isConfirmed);
    if (found === undefined) continue;
    const warning = { code: "script-mismatch", message: `${texts.title} are ${found.text}` };
    return { warning, isForeign: found.isForeign };
  }
  return undefined;
}
