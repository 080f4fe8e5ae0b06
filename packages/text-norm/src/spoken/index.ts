import { inPieces, type Rewrite } from "../rewriting.ts";
import { withPlainCharacters } from "./characters.ts";
import { englishWordsOf } from "./english/index.ts";
import { figureReader, withNumbersApart } from "./figures.ts";
import { letterFolder } from "./letters.ts";
import { wordJoiner, wordsOf } from "./words.ts";

/** In the signatures. Raise it whenever some text comes out otherwise. */
export const SPOKEN_REVISION = 1;

/** Gives one form to the texts that are said alike in this language: lower-case words with single spaces between. */
export function spokenForm(language: string): Rewrite {
  const foldLetters = letterFolder(language);
  const readFigures = figureReader(language);
  const joinWords = wordJoiner(language);
  return inPieces((text) => {
    const plain = readFigures(foldLetters(joinWords(withPlainCharacters(text))));
    return withNumbersApart(language === "en" ? englishWordsOf(plain) : wordsOf(plain, language), language);
  });
}
