// Minimum-WER resegmentation (Matusov et al., 2005). Equal-cost cuts are common, so ties go as in mweralign.
import { type Bound, provenPath, WHOLE_CELLS } from "./search.ts";
import type { Table } from "./table.ts";
import { MARKER, Vocabulary } from "./vocabulary.ts";

/** What the rows of markers in column 0 can add to the edit distance: a path avoids them by inserting the first token. */
const MOST_FOR_MARKERS = 2;

/** What mweralign 1.0.1 adds to an insertion just after a sentence's first token. It was meant for subwords only. */
const OLD_PENALTY = 1000;

// 1.0.1 tells SentencePiece's word mark by its first UTF-8 byte, which all of this range shares.
const ESCAPES_OLD_PENALTY = /^[\u2000-\u2fff]/;

const foldAscii = (token: string) => token.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());

/** With no branch, since which is smaller cannot be predicted. */
function smaller(a: number, b: number): number {
  const difference = (a - b) | 0;
  return (b + (difference & (difference >> 31))) | 0;
}

function fillRow(
  token: number,
  hypothesis: Int32Array,
  insertions: Int32Array,
  above: Int32Array,
  row: Int32Array,
  from: number,
  to: number,
) {
  let diagonal = above[from]!;
  let left = row[from]!;
  for (let j = from; j < to; j++) {
    const up = above[j + 1]!;
    const best = smaller((diagonal + (hypothesis[j] === token ? 0 : 1)) | 0, (up + 1) | 0);
    left = smaller(best, (left + insertions[j]!) | 0);
    row[j + 1] = left;
    diagonal = up;
  }
}

/** For each sentence, how many hypothesis tokens lie before its end. */
export function minWerEnds(
  tokens: readonly string[],
  sentences: readonly (readonly string[])[],
  { oldPenalty, wholeCells = WHOLE_CELLS }: { readonly oldPenalty: boolean; readonly wholeCells?: number },
): number[] {
  const vocabulary = new Vocabulary();
  const idOf = (token: string) => vocabulary.idOf(foldAscii(token));
  const hypothesis = Int32Array.from(tokens, idOf);
  const reference = Int32Array.from(sentences.flatMap((sentence) => [...sentence.map(idOf), MARKER]));
  const plain = new Int32Array(tokens.length).fill(1);
  const penalised = Int32Array.from(tokens, (token) => (ESCAPES_OLD_PENALTY.test(token) ? 1 : 1 + OLD_PENALTY));
  const insertionsIn = (i: number) => (oldPenalty && reference[i - 2] === MARKER ? penalised : plain);

  const table: Table<Int32Array> = {
    lastRow: reference.length,
    firstRow: Int32Array.from({ length: tokens.length + 1 }, (_, j) => j),
    unreachable: 2 ** 30,
    // A marker's row costs nothing, except here.
    firstColumn: (i) => i,
    fill(i, above, row, from, to) {
      if (reference[i - 1] === MARKER) row.set(above.subarray(from + 1, to + 1), from + 1);
      else fillRow(reference[i - 1]!, hypothesis, insertionsIn(i), above, row, from, to);
    },
    stepBack(i, j, { here, up, left }) {
      if (reference[i - 1] === MARKER || here === up + 1) return "up";
      return here === left + insertionsIn(i)[j - 1]! ? "left" : "diagonal";
    },
  };
  const bound: Bound = {
    rows: reference,
    columns: hypothesis,
    measure: "edits",
    scoreOf: (cost) => tokens.length + reference.length - sentences.length - cost,
    // Avoiding the old penalty costs an edit in a few sentences of a hundred.
    slack: MOST_FOR_MARKERS + (oldPenalty ? Math.ceil(sentences.length / 10) : 0),
  };

  const ends = sentences.map(() => 0);
  let sentence = sentences.length;
  for (const { i, j } of provenPath(table, bound, wholeCells)) if (reference[i - 1] === MARKER) ends[--sentence] = j;
  return ends;
}
