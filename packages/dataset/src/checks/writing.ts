// Tells which script each line is written in.

const SCRIPTS =
  "Han Hiragana Katakana Hangul Thai Lao Khmer Myanmar Tibetan Cyrillic Arabic Hebrew Greek Armenian Georgian Ethiopic Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala".split(
    " ",
  );

export const BEYOND_LATIN =
  /[\u0370-\u1dff\u1f00-\u1fff\u2d00-\u2dff\u2e80-\ud7ff\ud840-\ud888\uf900-\ufdff\ufe70-\ufefc\uff66-\uff9f]/;
const LATIN_WORD = /[A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u024f\u1e00-\u1eff]+/g;
const ADDRESS = /(?:https?:\/\/|www\.|@)[!-~]+/g;
const QUOTED = /"[^"]*"|“[^”]*”|«[^»]*»|「[^」]*」|『[^』]*』|《[^》]*》|[(（][^)）]*[)）]/g;

export type Writing = {
  /** A Unicode script, or "Japanese" for Chinese characters mixed with kana. */
  readonly script: string;
  /** The runs of letters in that script. */
  readonly words: readonly string[];
  /** Every script of which the line has a letter. */
  readonly scripts: readonly string[];
};

type Patterns = readonly (readonly [script: string, word: RegExp])[];

const wordsByScript = (text: string, patterns: Patterns) =>
  patterns
    .map(([script, word]): [string, string[]] => [script, text.match(word) ?? []])
    .filter(([, words]) => words.length > 0);

/** Words are counted, not letters, so that one long Latin name does not outvote the Chinese around it. */
function writingOf(line: string, patterns: Patterns): Writing | undefined {
  const text = line.replace(ADDRESS, " ");
  const all = wordsByScript(text, patterns);
  if (all.length === 0) return undefined;
  // A sentence may quote any language.
  const unquoted = all.length > 1 ? wordsByScript(text.replace(QUOTED, " "), patterns) : all;
  const own = unquoted.length > 0 ? unquoted : all;
  const wordsIn = (...scripts: string[]) => own.flatMap(([script, words]) => (scripts.includes(script) ? words : []));
  const [kana, han] = [wordsIn("Hiragana", "Katakana"), wordsIn("Han")];
  if (kana.join("").length > han.join("").length / 4) own.unshift(["Japanese", [...kana, ...han]]);
  const [script, words] = own.reduce((most, next) => (next[1].length > most[1].length ? next : most));
  return { script, words, scripts: all.map(([name]) => name) };
}

/** `undefined` for a line without letters. Latin text is told without the cost of compiling Unicode classes. */
export function writingsOf(lines: readonly string[], alsoScripts: readonly string[]): (Writing | undefined)[] {
  const text = lines.filter((line) => BEYOND_LATIN.test(line)).join("");
  const others = text === "" ? [] : [...new Set([...SCRIPTS, ...alsoScripts])].filter((script) => script !== "Latin");
  const patterns: Patterns = [
    ...others
      .filter((script) => new RegExp(`\\p{Script=${script}}`, "u").test(text))
      .map((script) => [script, new RegExp(`(?=\\p{L})\\p{Script=${script}}+`, "gu")] as const),
    ["Latin", LATIN_WORD],
  ];
  return lines.map((line) => writingOf(line, patterns));
}
