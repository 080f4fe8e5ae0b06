// The Moses tokeniser's rules as they act on one lower-cased word, with hyphens split off and nothing escaped.
import { ABBREVIATIONS } from "./abbreviations.ts";

type Rule = readonly [pattern: RegExp, replacement: string];

const LETTER = String.raw`\p{Alphabetic}`;
const LETTER_OR_DIGIT = String.raw`\p{Alphabetic}\p{Nd}`;
const rule = (pattern: string, replacement: string): Rule => [new RegExp(pattern, "gu"), replacement];

/** Holds the place of each full stop in a run of them. Control characters are gone by then, so it is free. */
const HELD_STOP = "\x01";

const SYMBOLS: readonly Rule[] = [
  rule(`[^${LETTER_OR_DIGIT} .'\`,\\-]`, " $& "),
  rule(`([${LETTER_OR_DIGIT}])-(?=[${LETTER_OR_DIGIT}])`, "$1 @-@ "),
];

const COMMAS: readonly Rule[] = [rule(String.raw`(\P{N}),`, "$1 , "), rule(String.raw`,(\P{N})`, " , $1")];

function contractions(beforeOpening: string, inside: string): Rule[] {
  return [
    rule(`([^${LETTER}])'([^${LETTER}])`, "$1 ' $2"),
    rule(`([^${beforeOpening}])'(${LETTER})`, "$1 ' $2"),
    rule(`(${LETTER})'([^${LETTER}])`, "$1 ' $2"),
    rule(`(${LETTER})'(${LETTER})`, inside),
  ];
}

function apostrophes(language: string): Rule[] {
  if (language === "fr" || language === "it") return contractions(LETTER, "$1' $2");
  if (language !== "en") return [rule("'", " ' ")];
  return [...contractions(String.raw`${LETTER}\p{N}`, "$1 '$2"), rule(String.raw`(\p{N})'s`, "$1 's")];
}

const apply = (rules: readonly Rule[], text: string) =>
  rules.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);

export function mosesTokenizer(language: string): (word: string) => string[] {
  const listed = Object.hasOwn(ABBREVIATIONS, language) ? ABBREVIATIONS[language]! : ABBREVIATIONS.en!;
  const abbreviations = new Set(listed.split(/\s+/));
  const marks = [...COMMAS, ...apostrophes(language)];

  const splitFullStop = (token: string, index: number, tokens: readonly string[]) => {
    if (token.length < 2 || !token.endsWith(".")) return [token];
    const stem = token.slice(0, -1);
    const abbreviated = abbreviations.has(stem) || (stem.includes(".") && /\p{Alphabetic}/u.test(stem));
    return abbreviated || /^\p{Lowercase}/u.test(tokens[index + 1] ?? "") ? [token] : [stem, "."];
  };

  return (word) => {
    if (/^\p{Alphabetic}+$/u.test(word)) return [word];
    const printable = word.replace(/\p{White_Space}+/gu, " ").replace(/[^ -\u{10ffff}]/gu, "");
    const spaced = apply(SYMBOLS, printable.trim()).replace(/\.{2,}/g, (run) => ` ${HELD_STOP.repeat(run.length)} `);
    const tokens = apply(marks, spaced).split(" ").flatMap(splitFullStop);
    return tokens.filter(Boolean).map((token) => token.replaceAll(HELD_STOP, "."));
  };
}
