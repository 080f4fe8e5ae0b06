// What is left when two inputs share no key: the numbers in their names as positions, or else their own order.
import { InputError, type Warning } from "@openstbench/core";
import { counted, optionWord } from "@openstbench/core/internal";
import type { Column } from "../column.ts";
import type { Reading } from "../inputs.ts";
import { quote, quoteSome } from "../wording.ts";
import {
  firstNumberOf,
  isCompleteCount,
  isFromSimulEval,
  isMissorted,
  lookUp,
  type Matches,
  matchIds,
  numbersIn,
} from "./match-ids.ts";
import { canHaveSize, type Roster, unequalCounts } from "./roster.ts";

/** Whether ids that partly match do so by accident: one side counts from 0, the other from 1 or not at all. */
export function countsOtherwise(roster: Roster, { ids = [], pairing }: Column): boolean {
  const size = roster.ids.length;
  const [ownStart, rosterStart] = [ids, roster.ids].map((names) => firstNumberOf(numbersIn(names) ?? [], size));
  if (ownStart !== undefined && rosterStart !== undefined) return ownStart !== rosterStart;
  if (ownStart !== undefined && ids.length === size && pairing !== "stated") return true;
  return ids.includes("0_pred") && isFromSimulEval(ids) && !numbersIn(roster.ids)?.includes(0);
}

/** `2_pred` matches the name `clip_2`, but if SimulEval wrote it, it belongs to the third sample. */
export function warnOfSimulEvalOrder(
  roster: Roster,
  { label, ids = [] }: Column,
  matches: Matches,
  warnings: Warning[],
) {
  if (!ids.includes("0_pred") || !isFromSimulEval(ids)) return;
  const moved = matches.findIndex((match, position) => match !== -1 && ids[match] !== `${position}_pred`);
  if (moved === -1 || !isCompleteCount(roster.ids)) return;
  const example = `${quote(ids[matches[moved]!]!)} goes with ${quote(roster.ids[moved]!)}`;
  const message = `${label} was paired by name: ${example}. If its numbers are positions in ${roster.label}, as SimulEval's are, that is wrong: rename the clips.`;
  warnings.push({ code: "paired-by-name", message });
}

/** Reads the numbers in a column's ids as positions, if they can be. */
export function matchByNumber(roster: Roster, column: Column, warnings: Warning[]): Matches | undefined {
  const { label, ids = [] } = column;
  const size = roster.ids.length;
  const numbers = numbersIn(ids);
  if (numbers === undefined) return undefined;
  const first =
    firstNumberOf(numbers, size) ?? (isFromSimulEval(ids) && numbers.every((number) => number < size) ? 0 : undefined);
  if (first === undefined) return undefined;
  const matches = roster.ids.map(() => -1);
  for (const [index, number] of numbers.entries()) matches[number - first] = index;
  const isSortedAsText = column.pairing === "stated" && isMissorted(ids);
  if (roster.naming !== "position" || isSortedAsText) {
    const example = `${quote(ids.at(-1)!)} goes with ${quote(roster.ids[numbers.at(-1)! - first]!)}`;
    const message = `${label} does not use the ids of ${roster.label}, so its numbers were read as positions from ${first}: ${example}.`;
    warnings.push({ code: "paired-by-position", message });
  }
  return matches;
}

/** The indexes that a log lacks below its highest, as a warning. */
export function gapsInLog(label: string, indexes: readonly number[], first = 0): Warning[] {
  const sorted = [first - 1, ...new Set(indexes)].sort((a, b) => a - b);
  const gaps = sorted.slice(1).flatMap((index, at) => {
    const [from, to] = [sorted[at]! + 1, index - 1];
    return from > to ? [] : [from === to ? `${from}` : `${from} to ${to}`];
  });
  if (gaps.length === 0) return [];
  const shown = gaps.length > 5 ? `${gaps.slice(0, 5).join(", ")} and more` : gaps.join(", ");
  const lacking = sorted.at(-1)! - first + 1 - (sorted.length - 1);
  const message = `${label} lacks ${counted(lacking, "sample")}, by its indexes (${shown}), so the scores cover only a part of the run. Give the whole log, or the whole test set beside it.`;
  return [{ code: "gaps-in-log", message }];
}

/** A log of as many samples goes in order. A shorter one goes by its indexes, if those are all that it has. */
export function matchByIndex(roster: Roster, column: Column, warnings: Warning[]): Matches {
  const { label, ids = [], indexes = [] } = column;
  const size = roster.ids.length;
  const positions = [...roster.ids.keys()];
  if (indexes.length === size) {
    warnings.push(...gapsInLog(label, indexes, indexes[0]));
    return positions;
  }
  if (indexes.every((index, at) => ids[at] === String(index) && index < size))
    return lookUp(positions.map(String), ids);
  const problem = `found ${ids.length} samples, but the other inputs have ${size}, and no names in common with them`;
  const remedy = `Give the inputs that the system was run on. If the log holds whole recordings, give ${optionWord("segments")}.`;
  throw new InputError({ file: label, problem, remedy });
}

/** Refuses a column that has too few or too many values to go by position. */
export function checkSize(roster: Roster, column: Column, { warnings, limit, pairByTime }: Reading): void {
  const { label, values } = column;
  const size = roster.ids.length;
  if (!canHaveSize(column, size)) throw unequalCounts(column, { label: roster.label, size, limit, pairByTime });
  if (values.length > size) {
    const message = `${label}: left out ${counted(values.length - size, "blank line")} after the last sample.`;
    warnings.push({ code: "surplus-blank-lines", message });
  }
}

/** How a list of numbered clips departs from their numbers' order. One with blanks or repeats has no ids, but a key. */
function disorderOf({ pairing, ids, keys, values }: Column): string | undefined {
  const clips = pairing === "listed" ? ids : keys?.().find(({ role }) => role === "own-clip")?.names;
  const names = clips?.filter((name) => name !== undefined) ?? [];
  if (isMissorted(names)) return "lists 10 before 2, as a sorted listing does";
  const numbers = (pairing === "listed" ? undefined : numbersIn(names)) ?? [];
  const mayBePositions = numbers.every((number) => number <= values.length);
  const isShuffled = mayBePositions && numbers.some((number, at) => number < numbers[at - 1]!);
  return isShuffled ? `does not list its clips in the order of their numbers (${quoteSome(names)})` : undefined;
}

export function warnOfOwnOrder(roster: Roster, column: Column, warnings: Warning[]): void {
  const { label, ids, pairing } = column;
  const size = roster.ids.length;
  const origin = roster.origin?.column;
  const originDisorder = origin?.pairing === "listed" ? disorderOf(origin) : undefined;
  const disorder = originDisorder ?? disorderOf(column);
  const isMoved = (match: number, index: number) => match !== -1 && match !== index;
  if (size > 1 && (pairing === "folder" || (origin?.pairing === "folder" && !isCompleteCount(roster.ids)))) {
    const [folder, other] = pairing === "folder" ? [column, roster] : [origin!, column];
    const message = `${folder.label} shares no ids with ${other.label}, so its files were paired in natural order: ${quoteSome(folder.ids!)}.`;
    warnings.push({ code: "paired-by-position", message });
  } else if (disorder) {
    const [list, other] = originDisorder ? [origin!, column] : [column, roster];
    const message = `${list.label} ${disorder}, and was paired with ${other.label} in that order. To pair by number, give the folder.`;
    warnings.push({ code: "paired-by-position", message });
  } else if (
    ids &&
    roster.naming !== "position" &&
    matchIds(roster.ids, ids, roster.naming === "files").some(isMoved)
  ) {
    const message = `${label} was paired by position, though its names are those of ${roster.label} in another order.`;
    warnings.push({ code: "paired-by-position", message });
  }
}
