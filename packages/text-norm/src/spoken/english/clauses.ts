// No number goes on past a pause: "$10. 50 people" is not $10.50.
import type { Rewrite } from "../../rewriting.ts";

/** More than any reading needs to see on one side of a pause. */
const WORDS_IN_VIEW = 5;

/**
 * Joins clauses that have been read. As in `5, 100`, a comma stays only where the words would be read otherwise
 * without it, so that elsewhere a text with no punctuation is equal.
 */
export function joinedClauses(clauses: readonly string[], read: Rewrite): string {
  let before = "";
  const parts = clauses.map((clause) => {
    const words = clause.split(" ");
    const after = words.slice(0, WORDS_IN_VIEW).join(" ");
    const isApart = before !== "" && read(`${before} ${after}`) !== `${read(before)} ${read(after)}`;
    const gap = before === "" ? "" : isApart ? ", " : " ";
    before = (gap === " " ? before.split(" ").concat(words) : words).slice(-WORDS_IN_VIEW).join(" ");
    return gap + clause;
  });
  return parts.join("");
}
