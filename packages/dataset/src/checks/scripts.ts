import type { Sample, Warning } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { expectedScripts, languagePolicy } from "@openstbench/language-policy";
import { probesOf } from "../probes.ts";
import { quote } from "../wording.ts";
import type { Texts } from "./texts.ts";

const PROBES = 50;

const SCRIPTS =
  "Han Hiragana Katakana Hangul Thai Lao Khmer Myanmar Tibetan Cyrillic Arabic Hebrew Greek Devanagari Bengali Tamil Telugu Latin".split(
    " ",
  );

/** A language for each script that needs its own tokenizer. */
const UNSPACED: Readonly<Record<string, string>> = {
  Han: "zh",
  Hiragana: "ja",
  Katakana: "ja",
  Hangul: "ko",
  Thai: "th",
  Lao: "lo",
  Khmer: "km",
  Myanmar: "my",
  Tibetan: "bo",
};

const lengthOf = (text: string, pattern: RegExp) => text.length - text.replace(pattern, "").length;

/** Each script's share of the text's letters. Latin text is told without the cost of compiling Unicode classes. */
function sharesOf(text: string, alsoScripts: readonly string[]): Map<string, number> {
  const beyondLatin = lengthOf(text, /[\u0370-\u1dff\u2e80-\ud7ff]+/g);
  if (beyondLatin <= text.length / 50) return new Map(/[a-z]{2}/i.test(text) ? [["Latin", 1]] : []);
  const counts = [...new Set([...SCRIPTS, ...alsoScripts])].map(
    (script) => [script, lengthOf(text, new RegExp(`\\p{Script=${script}}+`, "gu"))] as const,
  );
  const inKnownScripts = counts.reduce((sum, [, count]) => sum + count, 0);
  const total = Math.max(beyondLatin, inKnownScripts);
  return new Map(counts.map(([script, count]) => [script, count / total]));
}

/** How the script of `text` disagrees with `language`, if it does: the end of a sentence about that text. */
function scriptMismatch(text: string, language: string | undefined): string | undefined {
  const expected = expectedScripts(language);
  const shares = sharesOf(text, expected);
  const shareOf = (scripts: readonly string[]) => scripts.reduce((sum, script) => sum + (shares.get(script) ?? 0), 0);
  const hasKana = shareOf(["Hiragana", "Katakana"]) > 0.2;
  const unspaced = Object.keys(UNSPACED);
  // One such character says as much as several Latin letters, so names and numbers must not outvote it.
  const isUnspaced = shareOf(unspaced) > 0.3;
  const [main] =
    [...shares].filter(([script]) => !isUnspaced || script in UNSPACED).sort((a, b) => b[1] - a[1])[0] ?? [];
  if (main === undefined || shares.get(main)! < 0.1) return undefined;

  const likely = hasKana ? "ja" : UNSPACED[main];
  const { language: code, errorRateUnit } = languagePolicy(language);
  const lacksKana = code === "ja" && main === "Han" && shareOf(["Hiragana", "Katakana"]) === 0 && text.length > 100;
  const fits =
    expected.length === 0 ? !isUnspaced : shareOf(expected) > 0.15 && (!isUnspaced || errorRateUnit === "cer");
  if (fits && !lacksKana && (!hasKana || code === "ja")) return undefined;
  const stated = language === undefined ? "no target language is given" : `the target language is ${quote(language)}`;
  const remedy =
    likely === undefined || lacksKana ? "Check the files and --target-lang" : `Pass --target-lang ${likely}`;
  return `in ${hasKana ? "Japanese" : main} script${lacksKana ? " without kana" : ""}, but ${stated}. ${remedy}: the language decides how words are counted.`;
}

export function wrongScripts(samples: readonly Sample[], present: readonly Texts[]): Warning[] {
  return [...groupedBy(samples, ({ targetLang }) => targetLang)].flatMap(([language, own]) => {
    const probed = probesOf(own.length, PROBES).map((index) => own[index]!);
    // The first kind of text that disagrees is enough: if the references do, the language is wrong for all.
    for (const { title, of } of present) {
      const mismatch = scriptMismatch(probed.map((sample) => of(sample)?.slice(0, 100) ?? "").join(""), language);
      if (mismatch) return [{ code: "script-mismatch", message: `${title} are ${mismatch}` }];
    }
    return [];
  });
}
