import { inPieces, type Rewrite } from "../rewriting.ts";
import { withPlainCharacters } from "./characters.ts";
import type { Dialect } from "./dialect.ts";
import { englishWordsOf, withCasedAbbreviations } from "./english/index.ts";
import { figureReader, withNumbersApart } from "./figures.ts";
import { letterFolder } from "./letters.ts";
import { wordJoiner, wordsOf } from "./words.ts";

/** In the signatures. Raise it whenever some text comes out otherwise. */
export const SPOKEN_REVISION = 1;

/** Gives one form to the texts that are said alike in this language: lower-case words with single spaces between. */
export function spokenForm(dialect: Dialect): Rewrite {
  const { language } = dialect;
  const foldLetters = letterFolder(dialect);
  const readFigures = figureReader(dialect);
  const joinWords = wordJoiner(language);
  return inPieces((text) => {
    const cased = joinWords(withPlainCharacters(text, language));
    const plain = readFigures(foldLetters(language === "en" ? withCasedAbbreviations(cased) : cased));
    return withNumbersApart(language === "en" ? englishWordsOf(plain) : wordsOf(plain, language), language);
  });
}
