import { americanSpelling } from "../../american-spelling.ts";
import { compiled, packedTable, rewriting } from "../../rewriting.ts";
import { NUMBER, SIGN, WORD } from "../words.ts";
import { inSpokenOrder, withAmountsAlike } from "./amounts.ts";
import { isNumberWord, withNumbersInDigits } from "./numbers.ts";

/** Signs, and the abbreviations that are not words too. */
const readingOf = packedTable(`
  &:and %:percent +:plus −:minus =:equals @:at °:degrees №:number ²:squared ³:cubed
  $:dollars £:pounds €:euros ¥:yen ₹:rupees ¢:cents
  mr:mister mrs:missus dr:doctor prof:professor jr:junior sr:senior capt:captain sgt:sergeant lt:lieutenant
  col:colonel gov:governor sen:senator mt:mount ave:avenue blvd:boulevard rd:road
  vs:versus etc:et_cetera etcetera:et_cetera eg:for_example ie:that_is ok:okay approx:approximately
  sq:square dept:department inc:incorporated ltd:limited corp:corporation
  mph:miles_per_hour kph:kilometers_per_hour kwh:kilowatt_hours cannot:can_not archaeology:archeology`);

const titleOf = packedTable("gen:general rep:representative rev:reverend");

/** Entries of Whisper's table whose two words are not said alike. */
const NOT_A_SPELLING = /^(?:aeroplane|aluminium|flautist|pummell|tranquilly|mhm|mmm|snowploughs)/;

/** Without its apostrophe, each would be a word that is said otherwise. */
const NEEDS_APOSTROPHE = /^(?:(?:i|we|he|she)'ll|(?:i|we|she)'d|(?:we|who)'re|(?:can|won)'t)$/;

const PAUSE = "[,.;:!?—]";
const TOKEN = `\\d+(?:st|nd|rd|th|s)(?![\\p{L}\\p{M}])|${WORD}|${NUMBER.replace("−?", "")}|${SIGN}|${PAUSE}`;

const withoutAbbreviationStops = rewriting([
  [
    "(?<![\\p{L}\\p{M}'.])[a-z](?:\\.[a-z])+(?![\\p{L}\\p{M}])(?:\\.(?='s))?",
    (initials) => initials.replaceAll(".", ""),
  ],
  ["(?<![\\p{L}\\p{M}'])(gen|rep|rev)\\.(?= \\p{L})", (_, title) => titleOf(title)!],
]);

const withPhrasesAlike = rewriting([
  [" per cents?(?= )", " percent"],
  // A saint has a name after it.
  [" st(?= (?:(?:a|an|and|at|by|for|from|he|i|in|is|it|near|on|or|she|the|they|to|was|we|with) |[^a-z]|$))", " street"],
  [" st(?= )", " saint"],
]);

function spelled(token: string): string[] {
  const word = token.includes("'") && !NEEDS_APOSTROPHE.test(token) ? token.replaceAll("'", "") : token;
  const american = americanSpelling(word);
  return readingOf(word)?.split(" ") ?? [american === undefined || NOT_A_SPELLING.test(word) ? word : american];
}

const isPause = (word: string) => word.length === 1 && PAUSE.includes(word);

/** Punctuation counts only between the words of two numbers: "twenty, one" is not 21, but "a thousand, two hundred" is 1200. */
function dividesNumbers(words: readonly string[], at: number): boolean {
  const [before = "", mark, after = "", next = ""] = words.slice(at - 1, at + 3);
  if (mark === "," && /(?:thousand|illion)$/.test(before) && next === "hundred") return false;
  if (after === "and") return /(?:hundred|thousand|illion)$/.test(before) && isNumberWord(next);
  return (isNumberWord(before) || /\d$/.test(before)) && isNumberWord(after);
}

/** For text in lower case, whose figures have been read. */
export function englishWordsOf(text: string): string {
  const bare = withoutAbbreviationStops(text);
  const tokens = (/\d/.test(bare) ? inSpokenOrder(bare) : bare).match(compiled(TOKEN)) ?? [];
  const words = tokens.flatMap(spelled).filter((word, at, all) => !isPause(word) || dividesNumbers(all, at));
  const numbered = withNumbersInDigits(words).filter((word) => !isPause(word));
  return withAmountsAlike(withPhrasesAlike(` ${numbered.join(" ")} `)).trim();
}
