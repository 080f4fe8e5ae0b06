// Case, the marks that a writer may leave out, and letters that have two encodings. Most of it depends on the language.
import { isAscii, packedTable, type Rewrite, rewriting, type Step } from "../rewriting.ts";
import { simplifyChinese } from "../simplify.ts";
import { type Dialect, isAmong } from "./dialect.ts";

/** A step for the languages or dialects in `only`, or for all but the languages in `except`. */
type Convention = { readonly only?: string; readonly except?: string; readonly step: Step };

const stepsFor = ({ language, name }: Dialect, conventions: readonly Convention[]): Step[] =>
  conventions
    .filter(({ only }) => !only || isAmong(language, only) || isAmong(name, only))
    .filter(({ except }) => !except || !isAmong(language, except))
    .map(({ step }) => step);

const CAPITALS: readonly Convention[] = [
  { only: "tr az azb crh gag tt", step: ["I", "ı"] },
  // In lower case, Irish writes nAthair as n-athair.
  { only: "ga", step: ["(?<![\\p{L}\\p{M}])[nt](?=[AEIOUÁÉÍÓÚ])", "$&-"] },
];

const serbianInLatin = packedTable(`
  а:a б:b в:v г:g д:d ђ:đ е:e ж:ž з:z и:i ј:j к:k л:l љ:lj м:m н:n њ:nj о:o п:p р:r с:s т:t ћ:ć у:u ф:f х:h ц:c ч:č џ:dž ш:š`);

/** A vowel that is typed as another one and a sign. */
const devanagariVowel = packedTable("अॅ:ॲ अा:आ अॉ:ऑ अो:ओ अौ:औ एे:ऐ");

const SMALL_LETTERS: readonly Convention[] = [
  { step: ["ς", "σ"] },
  // Floß is not said as floss is. No such pair has a diphthong or one of these stems, and the Swiss write no ß.
  { step: ["ß(?<=(?:ei|ie|[aeä]u|stra|gr[oöuü]|f[uü]|spa|sü|blo|mä|da|mu)ß)", "ss"] },
  { only: "de-ch de-li", step: ["ß", "ss"] },
  { only: "fr", step: ["[œæ]", (ligature) => (ligature === "œ" ? "oe" : "ae")] },
  // Perche' does not say which accent it stands for.
  { only: "it", step: ["é(?![\\p{L}\\p{M}])", "è"] },
  { only: "ha", step: ["ƴ", "ʼy"] },
  { step: ["եւ", "եվ"] },
  { only: "ro", step: ["[şţ]", (letter) => (letter === "ş" ? "ș" : "ț")] },
  // The tone stands on either vowel: hòa and hoà.
  {
    only: "vi",
    step: [
      "(?:[òóỏõọ][ae]|[ùúủũụ]y)(?![\\p{L}\\p{M}])",
      (vowels) => vowels.normalize("NFD").replace(/(.)(.)$/, "$2$1"),
    ],
  },

  // Stress. On a consonant the acute makes a letter (ѓ), and the grave tells Bulgarian and Macedonian words apart.
  { except: "bg mk", step: ["[ѐѝ]|[аёоуыэюяєії]\\u0300+", (vowel) => vowel.replace("ѐ", "е").replace("ѝ", "и")[0]!] },
  { step: ["(?<=[аеёиоуыэюяъєії])\\u0301+", ""] },
  { only: "sr", step: ["[а-џ]", (letter) => serbianInLatin(letter) ?? letter] },
  // Lower-casing İ leaves a second dot, and Lithuanian writes one under an accent.
  { step: ["(?<=[ijįị])\\u0307+", ""] },

  // Hebrew cantillation, then the points, which make letters in Yiddish and Ladino.
  { step: ["[\\u0591-\\u05af\\u05bd\\u05c4\\u05c5]", ""] },
  { except: "yi lad", step: ["[\\u05b0-\\u05bc\\u05bf\\u05c1\\u05c2\\u05c7\\ufb1e]", ""] },
  { step: ["[װױײ]", (ligature) => ["וו", "וי", "יי"][ligature.charCodeAt(0) - 0x5f0]!] },
  // The gershayim of an acronym.
  { step: ['(?<=[א-ת])["״”](?=[א-ת])', ""] },

  // Arabic vowels and marks of recitation, but no hamza or madda. Kashmiri and Ajami always write their vowels.
  {
    except: "ks kas ha ff fuv wo wol",
    step: [
      "[\\u0610-\\u061a\\u064b-\\u0652\\u0656-\\u0658\\u0670\\u06d6-\\u06dc\\u06df-\\u06e8\\u06ea-\\u06ed\\u08f0-\\u08f2]",
      "",
    ],
  },
  { step: ["ٱ", "ا"] },
  // Letters that look alike, and that the keyboard of another language gives.
  { only: "fa ur ckb ps", step: ["ك", "ک"] },
  { only: "fa ur ckb", step: ["[يى]", "ی"] },
  // Pashto's yehs are different letters only at the end of a word.
  { only: "ps", step: ["[یى](?=\\p{L})", "ي"] },
  { only: "ur", step: ["ه", "ہ"] },
  { only: "ar", step: ["[کی]", (letter) => (letter === "ک" ? "ك" : "ي")] },
  // The ezafe.
  { only: "fa", step: ["ۀ|ه\\u0654+", "ه"] },
  // Syriac vowels, which modern Assyrian always writes. The plural's two dots stay.
  { except: "aii", step: ["[\\u0711\\u0730-\\u074a]", ""] },

  // NFKC takes Thai and Lao sara am apart, and typists put the tone in between, or before a vowel.
  { step: ["\\u0e4d([\\u0e48-\\u0e4b]?)า", "$1ำ"] },
  { step: ["\\u0ecd([\\u0ec8-\\u0ecb]?)າ", "$1ຳ"] },
  {
    step: [
      "(?<!\\p{M})([\\u0e48-\\u0e4b\\u0ec8-\\u0ecb])([\\u0e31\\u0e34-\\u0e37\\u0eb1\\u0eb4-\\u0eb7\\u0ebb])",
      "$2$1",
    ],
  },
  { step: ["เเ", "แ"] },
  { step: ["ເເ", "ແ"] },
  { step: ["[अए][\\u093e\\u0945-\\u094c]", (typed) => devanagariVowel(typed) ?? typed] },
  // A nasal before a stop of its own class is also written as a dot.
  {
    only: "hi mr ne mai bho",
    step: ["(?<=[ऄ-ह\\u093c-\\u094c])(?:ङ्(?=[क-घ])|ञ्(?=[च-झ])|ण्(?=[ट-ढ])|न्(?=[त-ध])|म्(?=[प-भ]))", "\u0902"],
  },
  { step: ["ஸ்ரீ", "ஶ்ரீ"] },
  // Malayalam nta, and the two signs for au.
  { step: ["ൻ\\u0d4dറ", "ന്റ"] },
  { step: ["\\u0d4c", "\u0d57"] },
];

/** Gives text in lower case and NFC. `toLowerCase` knows no locale, so the machine's cannot matter. */
export function letterFolder(dialect: Dialect): Rewrite {
  const foldCapitals = rewriting(stepsFor(dialect, CAPITALS));
  const foldSmallLetters = rewriting(stepsFor(dialect, SMALL_LETTERS));
  const isChinese = isAmong(dialect.language, "zh yue");
  return (text) => {
    const small = foldCapitals(text).toLowerCase();
    if (isAscii(small)) return small;
    const folded = foldSmallLetters(small.normalize("NFC")).normalize("NFC");
    return isChinese ? simplifyChinese(folded) : folded;
  };
}
