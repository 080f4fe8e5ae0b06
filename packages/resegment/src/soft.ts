// Soft resegmentation (Polák et al., 2025): the monotone alignment of greatest similarity, in which gaps are free.
import { Similarity } from "./similarity.ts";
import { traceBack } from "./table.ts";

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

/** For each hypothesis token: its partner; or, if it has none, the next reference token of the alignment. */
function align(reference: readonly string[], similarity: Similarity) {
  const { types } = similarity;
  const places = new Int32Array(types.length);
  const matched = new Uint8Array(types.length);
  traceBack<Float64Array>({
    lastRow: reference.length,
    firstRow: new Float64Array(types.length + 1),
    firstColumn: () => 0,
    fill: (i, above, row, from, to) => fillRow(similarity.to(reference[i - 1]!), types, above, row, from, to),
    stepBack(i, j, above, row) {
      if (row[j] === above[j - 1]! + similarity.to(reference[i - 1]!)[types[j - 1]!]!) {
        places[j - 1] = i - 1;
        matched[j - 1] = 1;
        return "diagonal";
      }
      if (row[j] === above[j]) return "up";
      places[j - 1] = i;
      return "left";
    },
  });
  return { places, matched };
}

/** For each hypothesis token, the index of the reference token whose sentence it joins. */
export function softPartners(
  hypothesis: readonly string[],
  reference: readonly string[],
  unit: "word" | "char",
): number[] {
  const similarity = new Similarity(hypothesis, (token) => new Set(unit === "word" ? token : [token]));
  const { places, matched } = align(reference, similarity);
  const alike = (i: number, j: number) =>
    i < reference.length ? similarity.to(reference[i]!)[similarity.types[j]!]! : -Infinity;

  const partners: number[] = [];
  for (const [j, next] of places.entries()) {
    // OmniSTEval can drop a word that comes before every reference token. Here it joins the first.
    const joinsNext = matched[j] || next === 0 || partners[j - 1] === next || alike(next, j) > alike(next - 1, j);
    partners.push(joinsNext ? next : next - 1);
  }
  return partners;
}
