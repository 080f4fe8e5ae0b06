import { americanSpelling } from "../../american-spelling.ts";
import { BELOW_TWENTY, TENS } from "../../number-words.ts";
import { compiled, packedTable, rewriting } from "../../rewriting.ts";
import { NUMBER, SIGN, WORD } from "../words.ts";
import { inSpokenOrder, withAmountsAlike, withDatesAlike } from "./amounts.ts";
import { joinedClauses } from "./clauses.ts";
import { withNumbersInDigits } from "./numbers.ts";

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

const TOKEN = `\\d+(?:st|nd|rd|th|s)(?![\\p{L}\\p{M}])|${WORD}|${NUMBER.replace("−?", "")}|${SIGN}`;

/** A point, comma or colon between digits is a part of the number. */
const PAUSE = '[;!?—()\\[\\]"“”]|\\s-+\\s|--|(?<!\\d)[.,:]|[.,:](?!\\d)';

/** Only capitals tell "Wall St. bankers" from "St. Paul", and "room No. 5" from "I said no. 5 came". */
export const withCasedAbbreviations = rewriting([
  ["(?<![\\p{L}\\p{M}\\d'])St\\.?(?=\\s+\\p{Ll})", "Street"],
  ["(?<=[\\p{L}\\d,]\\s|\\()N[Oo]\\.\\s(?=\\d)|(?<!\\p{L})[Nn][Oo]\\.(?=\\d)", " number "],
]);

const BELOW_HUNDRED = `(?:(?:${TENS.join("|")})[ -])?(?:${[...BELOW_TWENTY, ...TENS].join("|")})`;
const HUNDREDS = `(?:${BELOW_TWENTY.slice(1, 10).join("|")})[ -]hundred`;

/** "Two million, fifty thousand" is one number. "In two thousand, fifteen people came" has two. */
const COMMA_IN_NUMBER = `,(?<=(?:thousand|illion),)(?=\\s+(?:${HUNDREDS}|${BELOW_HUNDRED}(?:[ -](?:thousand|[mb]illion)|[.!?]|\\s*$)))`;

const withoutFalsePauses = rewriting([
  [
    "(?<![\\p{L}\\p{M}'.])[a-z](?:\\.[a-z])+(?![\\p{L}\\p{M}])(?:\\.(?='s))?",
    (initials) => initials.replaceAll(".", ""),
  ],
  ["(?<![\\p{L}\\p{M}'])(gen|rep|rev)\\.(?= \\p{L})", (_, title) => titleOf(title)!],
  ["(?<![\\p{L}\\p{M}'])(st|sq|[ap](?=\\.\\sm\\.))\\.", "$1 "],
  [COMMA_IN_NUMBER, ""],
]);

/** Not names, though they have a capital at the start of a sentence. */
const FUNCTION_WORDS =
  `a after an and as at but by for from he her his how i if in is it my near now on or our she so that the
  their then there these they this to was we what when where which who with you`.split(/\s+/);

const withPhrasesAlike = rewriting([
  [" per cents?(?= )", " percent"],
  // A saint has a name after it.
  [` st(?= (?:(?:${FUNCTION_WORDS.join("|")}) |[^a-z]|$))`, " street"],
  [" st(?= )", " saint"],
]);

function spelled(token: string): string[] {
  const word = token.includes("'") && !NEEDS_APOSTROPHE.test(token) ? token.replaceAll("'", "") : token;
  const american = americanSpelling(word);
  return readingOf(word)?.split(" ") ?? [american === undefined || NOT_A_SPELLING.test(word) ? word : american];
}

function readClause(clause: string): string {
  const words = withNumbersInDigits((clause.match(compiled(TOKEN)) ?? []).flatMap(spelled));
  return withAmountsAlike(withPhrasesAlike(` ${words.join(" ")} `)).trim();
}

/** For text in lower case, whose figures have been read. */
export function englishWordsOf(text: string): string {
  const bare = withoutFalsePauses(text);
  const clauses = (/\d/.test(bare) ? inSpokenOrder(bare) : bare).split(compiled(PAUSE)).map(readClause);
  const dated = withDatesAlike(` ${clauses.filter(Boolean).join("\n")} `).trim();
  return joinedClauses(dated.split("\n"), readClause);
}
