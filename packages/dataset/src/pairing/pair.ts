import { InputError, type Warning } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import type { Column } from "../column.ts";
import type { Log } from "../read-log.ts";
import { quote, quoteSome } from "../wording.ts";
import {
  bestOf,
  countMatches,
  firstNumberOf,
  lookUp,
  type Matches,
  matchAmongLogs,
  matchExactly,
  matchIds,
  numbersIn,
} from "./match-ids.ts";
import { canHaveSize, isCompleteCount, isNumbered, type Roster, unequalCounts } from "./roster.ts";

/** A column's values in the roster's order, with `undefined` where it has none. A reader may bring `matches`. */
export function pairWith<Value>(
  roster: Roster,
  column: Column<Value>,
  warnings: Warning[],
  matches = matchesOf(roster, column, warnings),
): readonly (Value | undefined)[] {
  if (matches === undefined) return inOwnOrder(roster, column, warnings);
  reportUnmatched(roster, column, matches, warnings);
  return matches.map((index) => column.values[index]);
}

/** `undefined` where the column goes by position. */
function matchesOf(roster: Roster, column: Column, warnings: Warning[]): Matches | undefined {
  if (roster.origin?.column === column) return roster.ids.map((_, index) => roster.origin!.indices[index] ?? -1);
  if (column.pairing === "logged") return matchLog(roster, column as Log, warnings);
  if (column.pairing === "position" || column.ids === undefined) return undefined;

  const byName = matchByName(roster, column.ids, column.pairing !== "stated");
  const found = countMatches(byName);
  const bothStateIds = column.pairing === "stated" && roster.naming === "stated";
  const size = roster.ids.length;
  const mayBePositions =
    found === 0 ? !bothStateIds || column.ids.length === size : found < size && countsOtherwise(roster, column);
  const byNumber = mayBePositions ? matchByNumber(roster, column, warnings) : undefined;
  if (byNumber) return byNumber;
  // A list has an order of its own, so it goes by name only if its names leave no doubt.
  if (found >= (column.pairing === "listed" ? Math.min(column.ids.length, size) : 1)) {
    warnOfSimulEvalOrder(roster, column, byName, warnings);
    return byName;
  }
  if (!bothStateIds) return undefined;
  const problem = `none of its ids (${quoteSome(column.ids)}) is among those of ${roster.label} (${quoteSome(roster.ids)})`;
  throw new InputError({
    file: column.label,
    problem,
    remedy: "Give the same ids in both, or give this input without ids.",
  });
}

function matchByName({ ids, naming, aliases }: Roster, offered: readonly string[], areFileNames: boolean): Matches {
  const own = naming === "position" ? ids.map(() => -1) : matchIds(ids, offered, areFileNames || naming === "files");
  return aliases ? bestOf([own, matchIds(aliases.map(String), offered, true)]) : own;
}

/** A log goes by name where both sides have names, and otherwise by position. */
function matchLog(roster: Roster, log: Log, warnings: Warning[]): Matches {
  const { label, ids, entries } = log;
  const size = roster.ids.length;
  const byName = roster.naming === "logged" ? matchAmongLogs(roster, log) : matchLogByName(roster, log);
  if (byName) return byName;
  if (ids.length !== size && !entries.every((entry) => isNumbered(entry) && entry.index < size)) {
    const problem = `found ${ids.length} samples, but the other inputs have ${size}, and no names in common with them`;
    const remedy = "Give the inputs that the system was run on. If the log holds whole recordings, give --segments.";
    throw new InputError({ file: label, problem, remedy });
  }
  if (log.format === "simulstream" && ids.length > 1) {
    const message = `${label} shares no names with the other inputs, so its streams were paired in the order they began.`;
    warnings.push({ code: "paired-by-position", message });
  }
  const positions = [...roster.ids.keys()];
  return ids.length === size ? positions : lookUp(positions.map(String), ids);
}

/** Ids that only count from 0 are not compared with names, since the clip `1.wav` need not be sample 1. */
function matchLogByName(roster: Roster, { ids, aliases, entries }: Log): Matches | undefined {
  const wanted = [...(roster.naming === "position" ? [] : [roster.ids]), roster.aliases ?? []];
  const offered = [...(entries.every(isNumbered) ? [] : [ids]), aliases];
  const best = bestOf(offered.flatMap((names) => wanted.map((own) => matchExactly(own, names))));
  const used = new Set(best);
  const isByChance = ids.length === roster.ids.length && ids.some((id, index) => !used.has(index) && /^\d+$/.test(id));
  return countMatches(best) === 0 || isByChance ? undefined : best;
}

/** SimulEval names clips by position, whatever the samples' ids. */
const isFromSimulEval = (ids: readonly string[]) => ids.every((id) => /^\d+_pred$/.test(id));

/** Whether ids that partly match do so by accident: one side counts from 0, the other from 1 or not at all. */
function countsOtherwise(roster: Roster, { ids = [], pairing }: Column): boolean {
  const size = roster.ids.length;
  const [ownStart, rosterStart] = [ids, roster.ids].map((names) => firstNumberOf(numbersIn(names) ?? [], size));
  if (ownStart !== undefined && rosterStart !== undefined) return ownStart !== rosterStart;
  if (ownStart !== undefined && ids.length === size && pairing !== "stated") return true;
  return ids.includes("0_pred") && isFromSimulEval(ids) && !numbersIn(roster.ids)?.includes(0);
}

/** `2_pred` matches the name `clip_2`, but if SimulEval wrote it, it belongs to the third sample. */
function warnOfSimulEvalOrder(roster: Roster, { label, ids = [] }: Column, matches: Matches, warnings: Warning[]) {
  if (!ids.includes("0_pred") || !isFromSimulEval(ids)) return;
  const moved = matches.findIndex((match, position) => match !== -1 && ids[match] !== `${position}_pred`);
  if (moved === -1 || !isCompleteCount(roster.ids)) return;
  const example = `${quote(ids[matches[moved]!]!)} goes with ${quote(roster.ids[moved]!)}`;
  const message = `${label} was paired by name: ${example}. If its numbers are positions in ${roster.label}, as SimulEval's are, that is wrong: rename the clips.`;
  warnings.push({ code: "paired-by-name", message });
}

function matchByNumber(roster: Roster, { label, ids = [] }: Column, warnings: Warning[]): Matches | undefined {
  const size = roster.ids.length;
  const numbers = numbersIn(ids);
  if (numbers === undefined) return undefined;
  const first =
    firstNumberOf(numbers, size) ?? (isFromSimulEval(ids) && numbers.every((number) => number < size) ? 0 : undefined);
  if (first === undefined) return undefined;
  const matches = roster.ids.map(() => -1);
  for (const [index, number] of numbers.entries()) matches[number - first] = index;
  if (roster.naming !== "position") {
    const example = `${quote(ids[0]!)} goes with ${quote(roster.ids[numbers[0]! - first]!)}`;
    const message = `${label} does not use the ids of ${roster.label}, so its numbers were read as positions from ${first}: ${example}.`;
    warnings.push({ code: "paired-by-position", message });
  }
  return matches;
}

function inOwnOrder<Value>(roster: Roster, column: Column<Value>, warnings: Warning[]): readonly Value[] {
  const { label, values, ids, pairing } = column;
  const size = roster.ids.length;
  if (!canHaveSize(column, size)) throw unequalCounts(column, { label: roster.label, size });
  if (values.length > size) {
    const message = `${label}: left out ${counted(values.length - size, "blank line")} after the last sample.`;
    warnings.push({ code: "surplus-blank-lines", message });
  }
  const origin = roster.origin?.column;
  if (size > 1 && (pairing === "folder" || (origin?.pairing === "folder" && !isCompleteCount(roster.ids)))) {
    const [folder, other] = pairing === "folder" ? [column, roster] : [origin!, column];
    const message = `${folder.label} shares no ids with ${other.label}, so its files were paired in natural order: ${quoteSome(folder.ids!)}.`;
    warnings.push({ code: "paired-by-position", message });
  } else if (origin?.pairing === "listed" && isMissorted(origin.ids!)) {
    const message = `${origin.label} lists 10 before 2, as a sorted listing does, and was paired with ${label} in that order. To pair by number, give the folder.`;
    warnings.push({ code: "paired-by-position", message });
  } else if (ids && matchByName(roster, ids, false).some((match, index) => match !== -1 && match !== index)) {
    const message = `${label} was paired by position, though its names are those of ${roster.label} in another order.`;
    warnings.push({ code: "paired-by-position", message });
  }
  return values.length > size ? values.slice(0, size) : values;
}

/** Whether numbered names are sorted letter by letter, where that is not their numbers' order. */
function isMissorted(names: readonly string[]): boolean {
  const isSorted = <Key>(keys: readonly Key[]) => keys.every((key, index) => index === 0 || keys[index - 1]! <= key);
  const isByLetter = isSorted(names) || isSorted(names.map((name) => name.replace(/[_.-]/g, "")));
  return isByLetter && !isSorted(numbersIn(names) ?? []);
}

function reportUnmatched(roster: Roster, column: Column, matches: Matches, warnings: Warning[]): void {
  const { label, ids = [], pairing } = column;
  const isLacking = (_: unknown, index: number) => matches[index] === -1;
  const lacking = roster.ids.filter(isLacking);
  if (lacking.length > 0) {
    const all = counted(roster.ids.length, roster.sentences ? "recording" : "sample");
    const mayBeUncut = pairing === "logged" && !roster.sentences && lacking.length > ids.length;
    const hint = mayBeUncut ? " If it holds whole recordings, give --segments." : "";
    const message = `${label} has nothing for ${lacking.length} of ${all}: ${quoteSome(lacking)}.${hint}`;
    const samples = roster.sentences?.filter(isLacking).flat() ?? lacking;
    warnings.push({ code: "unmatched-samples", message, samples });
  }
  const used = new Set(matches);
  const surplus = ids.filter((_, index) => !used.has(index));
  if (surplus.length > 0) {
    const message = `${label}: left out ${surplus.length} that ${roster.label} does not have: ${quoteSome(surplus)}.`;
    warnings.push({ code: "unmatched-inputs", message });
  }
}
