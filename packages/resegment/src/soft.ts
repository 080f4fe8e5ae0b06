// Soft resegmentation (Polák et al., 2025): the monotone alignment of greatest similarity, in which gaps are free.
import { guidedPath, provenPath, WHOLE_CELLS } from "./search.ts";
import { Similarity } from "./similarity.ts";
import type { Table } from "./table.ts";
import { Vocabulary } from "./vocabulary.ts";

function fillRow(
  similarities: Float64Array,
  types: Int32Array,
  above: Float64Array,
  row: Float64Array,
  from: number,
  to: number,
) {
  let diagonal = above[from]!;
  let left = row[from]!;
  for (let j = from; j < to; j++) {
    const up = above[j + 1]!;
    const matched = diagonal + similarities[types[j]!]!;
    if (up > left) left = up;
    if (matched > left) left = matched;
    row[j + 1] = left;
    diagonal = up;
  }
}

function tableOf(reference: readonly string[], similarity: Similarity): Table<Float64Array> {
  const { types } = similarity;
  return {
    lastRow: reference.length,
    firstRow: new Float64Array(types.length + 1),
    unreachable: -Infinity,
    firstColumn: () => 0,
    fill: (i, above, row, from, to) => fillRow(similarity.to(reference[i - 1]!, from, to), types, above, row, from, to),
    stepBack(i, j, { here, up, diagonal }) {
      if (here === diagonal + similarity.between(reference[i - 1]!, j - 1)) return "diagonal";
      return here === up ? "up" : "left";
    },
  };
}

/** For each hypothesis token, the index of the reference token whose sentence it joins. */
export function softPartners(
  hypothesis: readonly string[],
  reference: readonly string[],
  unit: "word" | "char",
  wholeCells = WHOLE_CELLS,
): number[] {
  const similarity = new Similarity(hypothesis, (token) => new Set(unit === "word" ? token : [token]));
  const table = tableOf(reference, similarity);
  const vocabulary = new Vocabulary();
  const idsOf = (tokens: readonly string[]) => Int32Array.from(tokens, (token) => vocabulary.idOf(token));
  const sides = { rows: idsOf(reference), columns: idsOf(hypothesis) };
  // Characters are alike only if equal, so their score is the length of a common subsequence.
  const path =
    unit === "char"
      ? provenPath(table, { ...sides, measure: "common", scoreOf: (score) => score, slack: 0 }, wholeCells)
      : guidedPath(table, sides, wholeCells);

  // For each hypothesis token: its partner; or, if it has none, the next reference token of the alignment.
  const places = new Int32Array(hypothesis.length);
  const matched = new Uint8Array(hypothesis.length);
  for (const { i, j, move } of path) {
    if (move !== "up") places[j - 1] = move === "diagonal" ? i - 1 : i;
    if (move === "diagonal") matched[j - 1] = 1;
  }
  const alike = (i: number, j: number) => (i < reference.length ? similarity.between(reference[i]!, j) : -Infinity);

  const partners: number[] = [];
  for (const [j, next] of places.entries()) {
    // OmniSTEval can drop a word that comes before every reference token. Here it joins the first.
    const joinsNext = matched[j] || next === 0 || partners[j - 1] === next || alike(next, j) > alike(next - 1, j);
    partners.push(joinsNext ? next : next - 1);
  }
  return partners;
}
