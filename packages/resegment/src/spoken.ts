// Cuts a transcript into reference sentences, by its words and its pauses. Minimum WER alone will not do for speech: it
// hands a neighbour's misheard words to a sentence that was never spoken, which then has a clip and a time.
import { languagePolicy } from "@openstbench/language-policy";
import { traceBack, Vocabulary } from "./table.ts";

/** `text` has the word's punctuation. */
export type SpokenWord = { readonly text: string; readonly pauseAfterMs: number };

/** What a pair of tokens is worth. Even unlike ones count a little, so that a free translation is cut by length. */
const WORTH = { equal: 8, sameStem: 5, unlike: 1 };
const STEM_LENGTH = 5;

/** What a cut costs. At their sum, the cut in mid-flow must bring more than one equal word. */
const COST = { noFullStop: 5, commaOnly: 3, noPause: 8, shortPause: 3, withinWord: 1e6 };
const SHORTEST_PAUSE_MS = 200;
const LONG_PAUSE_MS = 600;

/** The row that follows each sentence. */
const MARKER = -1;

const TOKENS = { word: /[\p{L}\p{M}\p{N}]+/gu, char: /[\p{L}\p{N}]\p{M}*/gu };

function costOfCutAfter({ text, pauseAfterMs }: SpokenWord): number {
  const marks = /\P{L}*$/u.exec(text.slice(-8))![0];
  const ofMarks = /\p{Sentence_Terminal}/u.test(marks) ? 0 : /\p{P}/u.test(marks) ? COST.commaOnly : COST.noFullStop;
  return (
    ofMarks + (pauseAfterMs < SHORTEST_PAUSE_MS ? COST.noPause : pauseAfterMs < LONG_PAUSE_MS ? COST.shortPause : 0)
  );
}

/** For each sentence, how many words lie before its end. Case and punctuation play no part in matching. */
export function spokenEnds(words: readonly SpokenWord[], sentences: readonly string[], targetLang?: string): number[] {
  const pattern = TOKENS[languagePolicy(targetLang).latencyUnit];
  const tokensOf = (text: string): string[] => text.normalize("NFKC").toLowerCase().match(pattern) ?? [""];
  const vocabulary = new Vocabulary();
  const idOf = (token: string) => vocabulary.idOf(token);
  const stemOf = (token: string) => idOf(token.slice(0, STEM_LENGTH));

  const heard: string[] = [];
  // By the number of tokens before the cut.
  const [costs, wordsBefore] = [[0], [0]];
  for (const [index, word] of words.entries()) {
    const tokens = tokensOf(word.text);
    for (const token of tokens) {
      heard.push(token);
      costs.push(COST.withinWord);
      wordsBefore.push(index + 1);
    }
    costs[heard.length] = index === words.length - 1 ? 0 : costOfCutAfter(word);
  }
  const [ids, stems] = [Int32Array.from(heard, idOf), Int32Array.from(heard, stemOf)];
  const rows = sentences.flatMap((sentence) => [
    ...tokensOf(sentence).map((token) => ({ id: idOf(token), stem: stemOf(token) })),
    { id: MARKER, stem: MARKER },
  ]);

  const ends = sentences.map(() => 0);
  let sentence = sentences.length;
  traceBack<Int32Array>({
    lastRow: rows.length,
    firstRow: new Int32Array(heard.length + 1),
    firstColumn: () => 0,
    fill(i, above, row, from, to) {
      const { id, stem } = rows[i - 1]!;
      if (id === MARKER) for (let j = from + 1; j <= to; j++) row[j] = above[j]! - costs[j]!;
      for (let j = from; id !== MARKER && j < to; j++) {
        const worth = ids[j] === id ? WORTH.equal : stems[j] === stem ? WORTH.sameStem : WORTH.unlike;
        row[j + 1] = Math.max(above[j]! + worth, above[j + 1]!, row[j]!);
      }
    },
    stepBack(i, j, above, row) {
      if (rows[i - 1]!.id === MARKER) ends[--sentence] = wordsBefore[j]!;
      else if (row[j] !== above[j]) return row[j] === row[j - 1] ? "left" : "diagonal";
      return "up";
    },
  });
  return ends;
}
