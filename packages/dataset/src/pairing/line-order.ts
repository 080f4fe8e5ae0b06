import type { Warning } from "@openstbench/core";
import { likeness } from "../checks/likeness.ts";
import type { Column } from "../column.ts";
import { probesOf } from "../probes.ts";
import { quoteSome } from "../wording.ts";
import { type Key, nameInCell } from "./keys.ts";
import { isCompleteCount, isMissorted, type Matches, numbersIn } from "./match-ids.ts";

const PROBES = 40;

/** By how much, on average, texts must be more alike in one order. Paired ones are about 0.4 above unrelated ones. */
const CLEAR_GAIN = 0.1;

/** How much more like `lines` the `texts` are when they are taken in `order` than as they stand. */
function gainOfOrder(texts: readonly unknown[], lines: readonly unknown[], order: Matches): number {
  const moved = [...order.keys()].filter((row) => order[row] !== row);
  const gains = probesOf(moved.length, PROBES).map((probe) => {
    const row = moved[probe]!;
    const likenessTo = (index: number) => likeness(nameInCell(lines[row]), nameInCell(texts[index]));
    return likenessTo(order[row]!) - likenessTo(row);
  });
  return gains.reduce((sum, gain) => sum + gain, 0) / gains.length;
}

/** Whether a column's texts clearly fit the test set's better as they stand. A rank has the ids' values by chance. */
export const isBetterInOrder = (keys: readonly Key[], { values }: Column, matches: Matches): boolean =>
  values.length === matches.length &&
  keys.some(({ role, names }) => role === "text" && gainOfOrder(values, names, matches) < -CLEAR_GAIN);

/**
 * The order in which an input with ids meets inputs that have none: its indices, line by line. That is the file's own,
 * unless the ids count the samples in another order. Then they may as well be line numbers, and the texts decide.
 */
export function orderAgainstLines(named: Column, others: readonly Column[], warnings: Warning[]): readonly number[] {
  const { label, ids = [] } = named;
  const inFile = [...ids.keys()];
  const [lines] = others;
  if (lines === undefined || named.pairing !== "stated") return inFile;
  const numbers = numbersIn(ids);
  if (numbers === undefined || !isCompleteCount(ids, numbers)) {
    const message = `${label} is an object with numbers for keys, which JavaScript sorts, and was paired with ${lines.label} in that order: ${quoteSome(ids)}. Give both as lists, or both with ids.`;
    const isSorted = named.isObject && ids.length > 1 && ids.some((id) => /^(0|[1-9]\d*)$/.test(id));
    if (isSorted) warnings.push({ code: "paired-by-position", message });
    return inFile;
  }
  const byNumber = inFile.toSorted((a, b) => numbers[a]! - numbers[b]!);
  if (byNumber.every((index, row) => index === row)) return inFile;

  const gains = others.map((other) => gainOfOrder(named.values, other.values, byNumber));
  const gain = gains.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  if (gain < -CLEAR_GAIN) return inFile;
  // Decoders write numbered outputs as they finish, while Kaldi sorts every file of a set alike.
  const takesNumbers = gain > CLEAR_GAIN || (named.isOutput && !isMissorted(ids));
  const [taken, other] = takesNumbers ? ["its numbers", "its lines"] : ["its lines", "its numbers"];
  const doubt =
    gain > CLEAR_GAIN ? ", in which their texts agree" : `. If that of ${other} is meant, give both inputs ids`;
  const message = `${label} has ids that are not in order (${quoteSome(ids)}) and ${lines.label} has none, so they were paired in the order of ${taken}${doubt}.`;
  warnings.push({ code: "paired-by-position", message });
  return takesNumbers ? byNumber : inFile;
}
