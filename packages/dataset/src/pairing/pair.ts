// The one pairing. Every input goes by the best evidence that it shares with the test set, and by position last.
import { InputError, type Warning } from "@openstbench/core";
import { counted, optionWord } from "@openstbench/core/internal";
import type { Column } from "../column.ts";
import type { Reading } from "../inputs.ts";
import { quoteSome } from "../wording.ts";
import { matchByIds } from "./by-ids.ts";
import {
  checkSize,
  countsOtherwise,
  matchByIndex,
  matchByNumber,
  warnOfOwnOrder,
  warnOfSimulEvalOrder,
} from "./by-position.ts";
import { matchByJointKey } from "./joint-key.ts";
import { about, type Key, matchByKey, namingKey, type Shared } from "./keys.ts";
import { isBetterInOrder } from "./line-order.ts";
import { countMatches, isCompleteCount, type Matches } from "./match-ids.ts";
import {
  canHaveSize,
  cutRemedy,
  firstOf,
  isTextOutput,
  keyOfIds,
  keysOfColumn,
  keysOfRoster,
  type Roster,
} from "./roster.ts";

/** A column's values in the roster's order, with `undefined` where it has none. */
export function pairWith<Value>(roster: Roster, column: Column<Value>, reading: Reading) {
  const servesAll = column.isShared && column.values.length === 1 && column.pairing === "position";
  const matches = servesAll ? roster.ids.map(() => 0) : reportedMatches(roster, column, reading);
  return { matches, values: inOrderOf(roster, column.values, matches) };
}

function reportedMatches(roster: Roster, column: Column, reading: Reading): Matches | undefined {
  const first = coversOnlyFirst(roster, column, reading) ? firstOf(roster, reading.limit!) : roster;
  const matches = matchesOf(first, column, reading);
  if (matches) reportUnmatched(first, column, matches, reading);
  if (first === roster) return matches;
  return roster.ids.map((_, index) => (index < first.ids.length ? (matches?.[index] ?? index) : -1));
}

/** Whether a column is for the samples within the limit: it has as many, and nothing in it says that they are others. */
function coversOnlyFirst(roster: Roster, column: Column, reading: Reading): boolean {
  const { limit = Number.POSITIVE_INFINITY } = reading;
  const size = roster.ids.length;
  if (limit >= size || roster.origin?.column === column) return false;
  if (!canHaveSize(column, limit) || canHaveSize(column, size)) return false;
  if (column.indexes?.some((index) => index >= limit)) return false;
  return countMatches(matchByEvidence(roster, column, { ...reading, warnings: [] }) ?? []) < limit;
}

/** Without `matches`, the values are in the roster's order already. */
export function inOrderOf<Value>({ ids }: Roster, values: readonly Value[], matches: Matches | undefined) {
  const paired: readonly (Value | undefined)[] = matches?.map((index) => values[index]) ?? values;
  return paired.length > ids.length ? paired.slice(0, ids.length) : paired;
}

/** For each sample, the index of its value in the column, or -1. `undefined` where the column goes by position. */
export function matchesOf(roster: Roster, column: Column, reading: Reading): Matches | undefined {
  const { warnings } = reading;
  if (roster.origin?.column === column) return roster.ids.map((_, index) => roster.origin!.indices[index] ?? -1);
  const byEvidence = matchByEvidence(roster, column, reading);
  if (byEvidence) return byEvidence;
  const doubt = checkNames(roster, column, reading);
  if (doubt) warnings.push(doubt);
  if (column.pairing === "logged") return matchByIndex(roster, column, warnings);
  checkSize(roster, column, reading);
  if (!doubt) warnOfOwnOrder(roster, column, warnings);
  return undefined;
}

/** The pairing by ids, by another key, or by the numbers in names. `undefined` where the two have nothing in common. */
export function matchByEvidence(roster: Roster, column: Column, reading: Reading): Matches | undefined {
  const { pairing, ids } = column;
  const size = roster.ids.length;
  if (ids === undefined || pairing === "position" || pairing === "logged") {
    return told(roster, column, matchShared(roster, column), reading.warnings);
  }
  const { matches: byId, doubt } = matchByIds(roster, column);
  const found = countMatches(byId);
  const isWhole = found === Math.min(ids.length, size);
  let shared: Shared | undefined;
  // Ids that the user named are never set aside.
  if (found === 0 || !reading.columns?.has("id")) {
    shared = isWhole ? overrulingIds(roster, column, byId, reading) : matchShared(roster, column);
  }
  if (shared && (isWhole || countMatches(shared.matches) > found || isOtherThanIds(roster, column, shared))) {
    return told(roster, column, shared, reading.warnings);
  }

  const bothStateIds = pairing === "stated" && roster.naming === "stated";
  const mayBePositions =
    found === 0 ? !bothStateIds || ids.length === size : found < size && countsOtherwise(roster, column);
  const byNumber = mayBePositions ? matchByNumber(roster, column, reading.warnings) : undefined;
  if (byNumber) return byNumber;
  if (pairing === "listed" ? !isWhole : found === 0) return undefined;
  if (doubt) reading.warnings.push(doubt);
  warnOfSimulEvalOrder(roster, column, byId, reading.warnings);
  return byId;
}

function matchShared(roster: Roster, column: Column): Shared | undefined {
  const offered = keysOfColumn(column);
  if (offered.length === 0 || (column.pairing === "position" && column.ids)) return undefined;
  const wanted = keysOfRoster(roster);
  // Rows that have names of their own are not paired by their order within a document.
  const mustTellRows = [wanted, offered].every((keys) => keys.some(({ role }) => role === "id"));
  const shared = matchByKey(wanted, offered) ?? matchByJointKey(wanted, offered, mustTellRows);
  if (shared === undefined || (!shared.isSure && isBetterInOrder(wanted, column, shared.matches))) return undefined;
  // A list has an order of its own, so its clips' names count only if they leave no doubt.
  const isWhole = countMatches(shared.matches) === Math.min(roster.ids.length, offered[0]!.names.length);
  const isByListedNames = column.pairing === "listed" && shared.offered[0]!.role === "id";
  return isByListedNames && !(shared.isSure && isWhole) ? undefined : shared;
}

const countsRows = (ids: readonly string[]) => about(keyOfIds(ids)).isRowNumber();

/** Ids that partly match lose to names in other columns, if they only count the rows of their file. */
const isOtherThanIds = (roster: Roster, { ids = [] }: Column, { offered, isSure }: Shared) =>
  isSure && offered[0]!.role !== "id" && (countsRows(ids) || countsRows(roster.ids));

/** A script that sorts or filters a table often numbers its rows anew. Then another key shows the ids to be wrong. */
function overrulingIds(roster: Roster, column: Column, byId: Matches, { warnings }: Reading) {
  const { label, ids = [], pairing, keys } = column;
  if (pairing === "folder" || keys === undefined) return undefined;
  const isOwnCount = (key: Key) => (key.role === "own-clip" || about(key).isBareCount()) && about(key).isRowNumber();
  const offered = keys().filter((key) => !isOwnCount(key));
  if (offered.length === 0 || !(countsRows(ids) || countsRows(roster.ids))) return undefined;
  const wanted = roster.keys?.() ?? [];
  const shared = matchByKey(wanted, offered) ?? matchByJointKey(wanted, offered);
  const differ = (a: number, b: number) => shared!.offered.some(({ names }) => names[a] !== names[b]);
  if (!shared?.matches.some((index, row) => index !== -1 && differ(index, byId[row]!))) return undefined;
  const message = `${label}: its ids disagree with its ${titlesOf(shared.offered)} about which sample of ${roster.label} a row is. The ids only count rows, so they were set aside. To pair by them, pass ${optionWord("columns", ["id", "NAME"])}.`;
  warnings.push({ code: "paired-by-name", message });
  return { ...shared, isSure: true };
}

const titlesOf = (keys: readonly Key[]) => quoteSome(keys.map(({ title }) => title));

/** Says so where values that are no names put a column in another order than its own. */
function told(roster: Roster, { label }: Column, shared: Shared | undefined, warnings: Warning[]) {
  if (
    shared &&
    !shared.isSure &&
    shared.matches.filter((index) => index !== -1).some((index, at, all) => index < all[at - 1]!)
  ) {
    const message = `${label} is in another order than ${roster.label}, and was paired by the values of ${titlesOf(shared.offered)}, which recur there.`;
    warnings.push({ code: "paired-by-name", message });
  }
  return shared?.matches;
}

/** The key that says which samples a column is for. A system's own numbering or its list of clips says nothing of that. */
function namesOf(column: Column): Key | undefined {
  const { ids, pairing, isOutput, isShared } = column;
  if (pairing === "position" && ids) return undefined;
  const areOwn =
    ids && (isOutput || isShared) && (pairing === "listed" || (pairing !== "logged" && isCompleteCount(ids)));
  return namingKey(areOwn ? (column.keys?.() ?? []) : keysOfColumn(column));
}

/** Two inputs that both name their samples, and have no name in common, are most likely of different test sets. */
function checkNames(roster: Roster, column: Column, { pairInOrder }: Reading): Warning | undefined {
  const { label, ids, pairing, values } = column;
  const origin = roster.origin?.column;
  const bothStateIds = pairing === "stated" && roster.naming === "stated";
  const offered = bothStateIds ? keyOfIds(ids!) : namesOf(column);
  if (offered === undefined) return undefined;
  const wanted = bothStateIds
    ? keyOfIds(roster.ids)
    : origin
      ? (namesOf(origin) ?? namingKey(roster.keys?.() ?? []))
      : namingKey(keysOfRoster(roster));
  if (wanted === undefined) return undefined;
  const examples = ({ names }: Key) => quoteSome(names.filter((name) => name !== undefined));
  // One clip beside one other needs no name.
  const isSingle = values.length === 1 && roster.ids.length === 1;
  if (isSingle && !bothStateIds) return undefined;
  if (pairInOrder) {
    const message = `${label} (${examples(offered)}) shares no names with ${roster.label} (${examples(wanted)}), and was paired in ${pairing === "folder" ? "natural" : "its own"} order.`;
    return { code: "paired-by-position", message };
  }
  const what = offered.role === "id" && pairing === "stated" ? "ids" : "names";
  const problem = `none of its ${what} (${examples(offered)}) is among those of ${roster.label} (${examples(wanted)})`;
  let remedy = "Check that both are of one test set, and give the same ids or clips in both.";
  if (values.length === roster.ids.length)
    remedy += ` If they are in the same order, pass ${optionWord("pairInOrder", true)}.`;
  else if (pairing === "logged" && !roster.sentences)
    remedy += ` If the log holds whole recordings, give ${optionWord("segments")}.`;
  else if (isTextOutput(column) && !roster.sentences) remedy += ` ${cutRemedy()}`;
  throw new InputError({ file: label, problem, remedy });
}

export function reportUnmatched(roster: Roster, column: Column, matches: Matches, reading: Reading): void {
  const { label, ids, pairing, values, lines } = column;
  const { warnings, limit = Number.POSITIVE_INFINITY } = reading;
  const isLacking = (_: unknown, index: number) => index < limit && matches[index] === -1;
  const lacking = roster.ids.filter(isLacking);
  if (lacking.length > 0) {
    const all = counted(Math.min(roster.ids.length, limit), roster.sentences ? "recording" : "sample");
    const mayBeUncut = pairing === "logged" && !roster.sentences && lacking.length > values.length;
    const hint = mayBeUncut ? ` If it holds whole recordings, give ${optionWord("segments")}.` : "";
    const message = `${label} has nothing for ${lacking.length} of ${all}: ${quoteSome(lacking)}.${hint}`;
    const samples = roster.sentences?.filter(isLacking).flat() ?? lacking;
    warnings.push({ code: "unmatched-samples", message, samples });
  }
  if (values.length === countMatches(matches)) return;
  const used = new Set(matches);
  const surplus = [...values.keys()].filter((index) => !used.has(index) && (ids || values[index] !== undefined));
  if (surplus.length === 0) return;
  const names = surplus.map((index) => ids?.[index] ?? (lines?.[index] ? `line ${lines[index]}` : `item ${index + 1}`));
  const message = `${label}: left out ${surplus.length} that ${roster.label} does not have: ${quoteSome(names)}.`;
  warnings.push({ code: "unmatched-inputs", message });
}
