// One form for each letter, digit and sign, in any language.
import { withAsciiDigits } from "../digits.ts";
import { isAscii, packedTable, rewriting } from "../rewriting.ts";

const INVISIBLE = "[\\p{Default_Ignorable_Code_Point}\\u0640\\u07fa\\u180a]";

/** What NFKC would turn into the digits or letters of another number or word: x² is not x2, and № is not "no". */
const KEPT_FORMS = "²³¹⁰⁴-⁻№";

/** Unicode's limit for text that can be normalised in a stream. Sorting marks takes the square of their number. */
const MARKS_BEYOND_LIMIT = "([\\p{M}\\uff9e\\uff9f]{30})[\\p{M}\\uff9e\\uff9f]+";

const letterEndedByJoiner = packedTable("ണ:ൺ ന:ൻ ര:ർ ല:ൽ ള:ൾ ക:ൿ ত:ৎ र:ऱ्");

const toCompatibleForms = rewriting([
  // Here a zero-width joiner makes another letter: the Malayalam chillus, Bengali khanda ta and Marathi eyelash ra.
  ["([ണനരലളകতर])[\\u0d4d\\u09cd\\u094d]\\u200d", (_, letter) => letterEndedByJoiner(letter)!],
  [INVISIBLE, ""],
  // Armenian writes its marks of intonation inside the word.
  ["[՛՜՞]", ""],
  ["[\\p{Extended_Pictographic}\\p{Regional_Indicator}♩-♬]", " "],
  // NFKC would put a space before each of these.
  ["[´΄᾽᾿]", "'"],
  ["゛", "\u3099"],
  ["゜", "\u309a"],
  ["[\\ufc5e-\\ufc63\\ufe70-\\ufe7f]", (mark) => mark.normalize("NFKC").trim()],
  // Only a space that cannot break is sure to divide the thousands of one number.
  ["(?<=\\d)[\\xa0\\u2007\\u2009\\u202f](?=\\d{3})", "'"],
  // The comma of a Chinese sentence groups no thousands, unless the digits are as wide as it.
  ["(?<=\\d)，", ", "],
  // 1½ is not 11/2.
  [`(?![${KEPT_FORMS}])\\p{No}`, " $& "],
  ["[㍸㍹㎟-㎦㎨㎯]", (unit) => unit.normalize("NFKC").replace("2", "²").replace("3", "³")],
  [MARKS_BEYOND_LIMIT, "$1"],
  [`[^${KEPT_FORMS}]+`, (run) => run.normalize("NFKC")],
  // Some compatibility forms hold a tatweel.
  [INVISIBLE, ""],
  ["[‘’‛′׳՚]", "'"],
  ["[‐‒–]|(?<=\\p{L})−(?=\\p{L})", "-"],
  ["[⁄∕]", "/"],
  ["[٪﹪]", "%"],
]);

/** Older Sorani keyboards make the vowel ە of a heh and a non-joiner. */
const withSoraniVowel = (text: string) => text.replaceAll("ه\u200c", "ە");

/** Letters keep their case here. */
export const withPlainCharacters = (text: string, language: string): string =>
  isAscii(text) ? text : withAsciiDigits(toCompatibleForms(language === "ckb" ? withSoraniVowel(text) : text));
