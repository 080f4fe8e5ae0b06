import { InputError } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import type { Column } from "../column.ts";
import type { Log } from "../read-log.ts";
import { isBlank } from "../table.ts";
import { firstNumberOf, idsOfStems, matchAmongLogs, matchIds, type Names, numbersIn } from "./match-ids.ts";

/** The samples of a run, in order. Every input is paired with this. */
export type Roster = {
  /** The input that it was taken from. */
  readonly label: string;
  readonly ids: readonly string[];
  /** Where the ids come from. `position` means that they are only the numbers from 0. */
  readonly naming: "position" | "stated" | "files" | "logged";
  /** Other names of the same samples: those of their source clips. */
  readonly aliases?: Names | undefined;
  /** Where the ids name whole recordings, the ids of each one's sentences. */
  readonly sentences?: readonly (readonly string[])[];
  /** The column that gave the ids, with its values' order in the roster. */
  readonly origin?: { readonly column: Column; readonly indices: readonly number[] };
};

const isEmpty = (value: unknown) => isBlank(value) || (Array.isArray(value) && value.every(isBlank));

/** Blank lines at the end of a file are samples only as far as the other inputs have samples there. */
export const canHaveSize = ({ values }: Column, size: number): boolean =>
  values.length >= size && values.slice(size).every(isEmpty);

export function unequalCounts(column: Column, other: { label: string; size: number }): InputError {
  const problem = `found ${counted(column.values.length, column.pairing === "folder" ? "file" : "sample")}, but ${other.label} has ${other.size}`;
  const remedy =
    column.pairing === "folder"
      ? "Name each file after its sample's id, or number them from 0, so that the gaps can be found."
      : "Give one line per sample, with a blank line where there is no output, or give both inputs ids.";
  return new InputError({ file: column.label, problem, remedy });
}

const numberedRoster = (label: string, size: number): Roster => ({
  label,
  ids: Array.from({ length: size }, (_, index) => String(index)),
  naming: "position",
});

/** Chooses the samples when there is no manifest: the test set's inputs decide before the systems' outputs do. */
export function chooseRoster(testSet: readonly Column[], outputs: readonly Column[]): Roster {
  const columns = [...testSet, ...outputs];
  const stated = testSet.find(({ pairing }) => pairing === "stated");
  if (stated) return rosterOf(stated, true);

  const [first, ...others] = columns.filter(({ pairing }) => pairing === "position");
  if (first === undefined) {
    const own = testSet[0] ?? outputs.find(({ pairing }) => pairing === "stated") ?? outputs[0]!;
    return testSet.length > 0 ? rosterOf(own, true) : outputs.reduce(withSamplesOf, rosterOf(own, true));
  }
  const lengths = columns.map(({ ids, values }) => (ids ?? values).length).sort((a, b) => a - b);
  const size =
    lengths.find((length) => [first, ...others].every((column) => canHaveSize(column, length))) ?? first.values.length;
  // A folder comes last, since its order is only our guess at that of the lines.
  const named = ["position", "listed", "stated", "folder"]
    .flatMap((kind) => columns.filter(({ pairing, ids }) => pairing === kind && ids?.length === size))
    .at(0);
  return named ? rosterOf(named, testSet.includes(named)) : numberedRoster(first.label, size);
}

function rosterOf(column: Column, keepOrder: boolean): Roster {
  const ids = column.pairing === "stated" ? column.ids! : idsOfStems(column.ids!);
  const indices = [...ids.keys()];
  // Decoders write numbered outputs as they finish.
  const numbers = column.pairing === "stated" && !keepOrder ? numbersIn(ids) : undefined;
  if (numbers && firstNumberOf(numbers, ids.length) !== undefined) indices.sort((a, b) => numbers[a]! - numbers[b]!);
  const naming = column.pairing === "stated" ? "stated" : "files";
  return { label: column.label, ids: indices.map((index) => ids[index]!), naming, origin: { column, indices } };
}

/** With no test set, the samples are those that any system has. */
function withSamplesOf(roster: Roster, column: Column): Roster {
  const own = column.pairing === "stated" ? column.ids! : idsOfStems(column.ids!);
  const matches = matchIds(own, roster.ids, true);
  const added = own.filter((id, index) => matches[index] === -1 && id !== "");
  const isRenumbered = own.length === roster.ids.length && [own, roster.ids].every(isCompleteCount);
  return added.length === own.length || isRenumbered
    ? roster
    : { ...roster, ids: [...new Set([...roster.ids, ...added])] };
}

/** Whether a log entry's id is only its index, and so names nothing. */
export const isNumbered = ({ id, index }: { id: string; index: number }): boolean => id === String(index);

/** With nothing but logs, the samples are those that any of them has. The longest log speaks for a sample first. */
export function rosterOfLogs(logs: readonly Log[]) {
  const members: { log: Log; at: number; id: string; index: number }[] = [];
  const roster = (): Roster => ({
    label: "the test set",
    ids: members.map(({ id }) => id),
    aliases: members.map(({ log, at }) => log.aliases[at]),
    naming: "logged",
  });
  for (const log of logs.toSorted((a, b) => b.ids.length - a.ids.length)) {
    const matches = matchAmongLogs(log, roster());
    // A log that shares no name with the others may hold the same samples under other names, so it adds none.
    const mayBeRenamed = log.entries.every(isNumbered) ? !members.every(isNumbered) : log.ids.length === members.length;
    if (matches === undefined && mayBeRenamed) continue;
    const known = new Set(roster().ids);
    for (const [at, { id, index }] of log.entries.entries()) {
      if ((matches?.[at] ?? -1) === -1 && !known.has(id)) members.push({ log, at, id, index });
    }
  }
  members.sort((a, b) => a.index - b.index);
  return { roster: roster(), samples: members.map(({ log, at }) => log.values[at]!) };
}

/** Whether the ids are the numbers from 0 or from 1, without a gap. */
export function isCompleteCount(ids: readonly string[]): boolean {
  const numbers = numbersIn(ids);
  return numbers !== undefined && firstNumberOf(numbers, ids.length) !== undefined;
}
