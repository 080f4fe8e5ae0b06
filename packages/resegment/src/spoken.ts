// Cuts a transcript into reference sentences, by its words, its pauses and its times. Minimum WER alone will not do for
// speech: it hands a neighbour's misheard words to a sentence that was never spoken, which then has a clip and a time.
import { languagePolicy } from "@openstbench/language-policy";
import { expectedTimes } from "./lags.ts";
import { wholePath } from "./search.ts";
import type { Table } from "./table.ts";
import { MARKER, Vocabulary } from "./vocabulary.ts";

/** `text` has the word's punctuation. Times play a part only if the words have them. */
export type SpokenWord = { readonly text: string; readonly pauseAfterMs: number; readonly startMs?: number };

/** A reference, and where its source lies. */
export type SentenceToSpeak = { readonly text: string; readonly offsetMs: number; readonly durationMs: number };

/** What a pair of tokens is worth. Even unlike ones count a little, so that a free translation is cut by length. */
const WORTH = { equal: 8, sameStem: 5, unlike: 1 };
const STEM_LENGTH = 5;

/** What a cut costs. At their sum, the cut in mid-flow must bring more than one equal word. */
const COST = { noFullStop: 5, commaOnly: 3, noPause: 8, shortPause: 3, withinWord: 1e6 };
const SHORTEST_PAUSE_MS = 200;
const LONG_PAUSE_MS = 600;

/** A token misses its time by a step for every `stepMs` beyond `freeMs`. */
const MISS = { freeMs: 400, stepMs: 400, mostSteps: 6 };
/** Of a cut, and of a pair that is on time. Each step of a miss takes one off. */
const WEIGHT = 16;
/** A token with no partner pays too, or a sentence that was wholly misheard would join its neighbour for nothing. */
const STRAY_COST_PER_STEP = 2;

const TOKENS = { word: /[\p{L}\p{M}\p{N}]+/gu, char: /[\p{L}\p{N}]\p{M}*/gu };

function costOfCutAfter({ text, pauseAfterMs }: SpokenWord): number {
  const marks = /\P{L}*$/u.exec(text.slice(-8))![0];
  const ofMarks = /\p{Sentence_Terminal}/u.test(marks) ? 0 : /\p{P}/u.test(marks) ? COST.commaOnly : COST.noFullStop;
  return (
    ofMarks + (pauseAfterMs < SHORTEST_PAUSE_MS ? COST.noPause : pauseAfterMs < LONG_PAUSE_MS ? COST.shortPause : 0)
  );
}

function tokenizerFor(targetLang: string | undefined) {
  const pattern = TOKENS[languagePolicy(targetLang).latencyUnit];
  return (text: string): string[] => text.normalize("NFKC").toLowerCase().match(pattern) ?? [""];
}

/** The share of the texts' tokens that their own sentence has too. */
export function shareMatched(texts: readonly string[], sentences: readonly string[], targetLang?: string): number {
  const tokensOf = tokenizerFor(targetLang);
  const found = texts.flatMap((text, i) => {
    const own = new Set(tokensOf(sentences[i]!));
    return text === "" ? [] : tokensOf(text).map((token) => own.has(token));
  });
  return found.filter(Boolean).length / found.length;
}

/** For each sentence, how many words lie before its end. Case and punctuation play no part in matching. */
export function spokenEnds(
  words: readonly SpokenWord[],
  sentences: readonly SentenceToSpeak[],
  targetLang?: string,
): number[] {
  const tokensOf = tokenizerFor(targetLang);
  const vocabulary = new Vocabulary();
  const tokenOf = (text: string, atMs: number) => ({
    id: vocabulary.idOf(text),
    stem: vocabulary.idOf(text.slice(0, STEM_LENGTH)),
    atMs,
  });

  const heard: ReturnType<typeof tokenOf>[] = [];
  // By the number of tokens before the cut.
  const [costs, wordsBefore] = [[0], [0]];
  for (const [index, word] of words.entries()) {
    for (const text of tokensOf(word.text)) {
      heard.push(tokenOf(text, word.startMs ?? 0));
      costs.push(COST.withinWord * WEIGHT);
      wordsBefore.push(index + 1);
    }
    costs[heard.length] = index === words.length - 1 ? 0 : costOfCutAfter(word) * WEIGHT;
  }
  const rows = sentences.flatMap(({ text, offsetMs, durationMs }, index) => [
    ...tokensOf(text).map((token, i, all) => tokenOf(token, offsetMs + (durationMs * i) / all.length)),
    // This row also takes what the next sentence says before its first partnered token.
    { id: MARKER, stem: MARKER, atMs: sentences[index + 1]?.offsetMs ?? 0 },
  ]);
  const isTimed = words[0]?.startMs !== undefined;
  const inSteps = (ms: number) => (isTimed ? Math.round(ms / MISS.stepMs) : 0);
  const expected = expectedTimes(rows, heard).map(inSteps);
  const [ids, stems] = [Int32Array.from(heard, ({ id }) => id), Int32Array.from(heard, ({ stem }) => stem)];
  const times = Int32Array.from(heard, ({ atMs }) => inSteps(atMs));
  const free = inSteps(MISS.freeMs);
  const missOf = (j: number, time: number) => Math.min(MISS.mostSteps, Math.max(0, Math.abs(times[j]! - time) - free));
  const strayCostOf = (j: number, time: number) => STRAY_COST_PER_STEP * missOf(j, time);

  const firstRow = new Int32Array(heard.length + 1);
  for (const j of heard.keys()) firstRow[j + 1] = firstRow[j]! - strayCostOf(j, expected[0]!);

  const table: Table<Int32Array> = {
    lastRow: rows.length,
    firstRow,
    unreachable: -(2 ** 30),
    firstColumn: () => 0,
    fill(i, above, row, from, to) {
      const { id, stem } = rows[i - 1]!;
      const time = expected[i - 1]!;
      for (let j = from; j < to; j++) {
        const asStray = i === rows.length ? -Infinity : row[j]! - strayCostOf(j, time);
        if (id === MARKER) row[j + 1] = Math.max(above[j + 1]! - costs[j + 1]!, asStray);
        else {
          const worth = ids[j] === id ? WORTH.equal : stems[j] === stem ? WORTH.sameStem : WORTH.unlike;
          row[j + 1] = Math.max(above[j]! + worth * (WEIGHT - missOf(j, time)), above[j + 1]!, asStray);
        }
      }
    },
    stepBack(i, j, { here, up, left }) {
      if (rows[i - 1]!.id === MARKER) return here === up - costs[j]! ? "up" : "left";
      if (here === up) return "up";
      return here === left - strayCostOf(j - 1, expected[i - 1]!) ? "left" : "diagonal";
    },
  };

  const ends = sentences.map(() => 0);
  let sentence = sentences.length;
  // No band is sure to hold this path, and the whole table of a track costs far less than transcribing it.
  for (const { i, j, move } of wholePath(table)) {
    if (rows[i - 1]!.id === MARKER && move === "up") ends[--sentence] = wordsBefore[j]!;
  }
  return ends;
}
