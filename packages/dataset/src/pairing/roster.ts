import { InputError, type Warning } from "@openstbench/core";
import { counted, optionWord } from "@openstbench/core/internal";
import type { Column } from "../column.ts";
import { namesClip } from "../folder.ts";
import { once } from "../once.ts";
import { isBlank } from "../table.ts";
import { type Key, type Keys, keysInOrder, matchByKey } from "./keys.ts";
import { orderAgainstLines } from "./line-order.ts";
import { idsOfStems, isCompleteCount, type Matches, matchIds } from "./match-ids.ts";

/** The samples of a run, in order. Every input is paired with this. */
export type Roster = {
  /** The input that it was taken from. */
  readonly label: string;
  readonly ids: readonly string[];
  /** Where the ids come from. `position` means that they are only the numbers from 0. */
  readonly naming: "position" | "stated" | "files";
  /** What else the test set says of each sample. */
  readonly keys?: Keys | undefined;
  /** Where the ids name whole recordings, the ids of each one's sentences. */
  readonly sentences?: readonly (readonly string[])[];
  /** The column that gave the ids, with its values' order in the roster. */
  readonly origin?: { readonly column: Column; readonly indices: readonly number[] };
};

/** Adds what a column of the test set knows of the samples. Without `matches` it is in the roster's order. */
export function withKeysOf(roster: Roster, column: Column, matches: Matches | undefined): Roster {
  const added = () => {
    const own = roster.origin?.column === column ? [] : keysOfColumn(column);
    return keysInOrder([...own, ...(column.ownKey ? [column.ownKey()] : [])], matches ?? [...roster.ids.keys()]);
  };
  return { ...roster, keys: once(() => [...(roster.keys?.() ?? []), ...added()]) };
}

/** The roster of the first `count` samples. */
export function firstOf(roster: Roster, count: number): Roster {
  const ids = roster.ids.slice(0, count);
  return { ...roster, ids, keys: once(() => keysInOrder(roster.keys?.() ?? [], [...ids.keys()])) };
}

const idKeys = new WeakMap<readonly string[], Key>();

/** Ids as a key. It is made once for each list, since what is known about a key is kept with it. */
export function keyOfIds(ids: readonly string[]): Key {
  if (!idKeys.has(ids)) idKeys.set(ids, { title: "id", role: "id", names: ids });
  return idKeys.get(ids)!;
}

/** Everything by which a column knows its samples. */
export const keysOfColumn = ({ ids, keys, pairing }: Column): Key[] => [
  ...(ids && pairing !== "position" && pairing !== "logged" ? [keyOfIds(ids)] : []),
  ...(keys?.() ?? []),
];

export const keysOfRoster = ({ ids, naming, keys }: Roster): Key[] => [
  ...(naming === "position" ? [] : [keyOfIds(ids)]),
  ...(keys?.() ?? []),
];

const isEmpty = (value: unknown) => isBlank(value) || (Array.isArray(value) && value.every(isBlank));

/** Blank lines at the end of a file are samples only as far as the other inputs have samples there. */
export const canHaveSize = ({ values }: Column, size: number): boolean =>
  values.length >= size && values.slice(size).every(isEmpty);

export const isTextOutput = ({ isOutput, values }: Column) =>
  isOutput && values.some((value) => typeof value === "string" && !namesClip(value));

/** For an output that is not divided as the references are. */
export const cutRemedy = () =>
  `If it is divided in its own way, ${optionWord("resegmenter", "min-wer")} cuts it into the references' sentences.`;

export function unequalCounts(
  column: Column,
  other: { label: string; size: number; limit?: number; pairByTime?: boolean },
): InputError {
  const problem = `found ${counted(column.values.length, column.pairing === "folder" ? "file" : "sample")}, but ${other.label} has ${other.size}`;
  let remedy = "Give one line per sample, with a blank line where there is no output, or give both inputs ids.";
  if (column.pairing === "folder") {
    remedy = "Name each file after its sample's id, or number them from 0, so that the gaps can be found.";
    if (isTextOutput(column)) remedy += ` ${cutRemedy()}`;
  } else if (column.isOutput && (column.spans || column.pairing === "stated")) {
    remedy = `Give one text per sample. ${cutRemedy()}`;
    const forSubtitles = other.pairByTime
      ? `subtitles as ${optionWord("references")} too, or none`
      : optionWord("pairByTime", true);
    if (column.cues) remedy += ` For the subtitle metrics alone, give ${forSubtitles}.`;
  } else if (column.values.length === 1 && namesClip(String(column.values[0]))) {
    remedy = `Give a folder or a list, with a clip for each sample or, with ${optionWord("segments")}, for each recording.`;
  }
  if (other.limit !== undefined && other.limit < other.size) {
    remedy = `With a limit, an input that goes by position has all ${other.size} or the first ${other.limit}. ${remedy}`;
  }
  return new InputError({ file: column.label, problem, remedy });
}

const numberedRoster = (label: string, size: number): Roster => ({
  label,
  ids: Array.from({ length: size }, (_, index) => String(index)),
  naming: "position",
});

/** Chooses the samples when there is no manifest: the test set's inputs decide before the systems' outputs do. */
export function chooseRoster(testSet: readonly Column[], outputs: readonly Column[], warnings: Warning[]): Roster {
  const columns = [...testSet, ...outputs];
  const unnamed = columns.filter(({ pairing }) => pairing === "position");
  const orderOf = (named: Column) => {
    const isLines = (column: Column) =>
      canHaveSize(column, named.values.length) && !matchByKey(keysOfColumn(column), keysOfColumn(named));
    return orderAgainstLines(named, unnamed.filter(isLines), warnings);
  };
  const stated = testSet.find(({ pairing }) => pairing === "stated");
  if (stated) return rosterOf(stated, orderOf(stated));

  const [first] = unnamed;
  if (first === undefined) {
    const own = testSet[0] ?? outputs.find(({ pairing }) => pairing === "stated") ?? outputs[0]!;
    return testSet.length > 0 ? rosterOf(own) : outputs.reduce(withSamplesOf, rosterOf(own));
  }
  const lengths = columns.map(({ ids, values }) => (ids ?? values).length).sort((a, b) => a - b);
  const size = lengths.find((length) => unnamed.every((column) => canHaveSize(column, length))) ?? first.values.length;
  // A folder comes last, since its order is only our guess at that of the lines.
  const named = ["position", "listed", "stated", "folder"]
    .flatMap((kind) => columns.filter(({ pairing, ids }) => pairing === kind && ids?.length === size))
    .at(0);
  if (named === undefined) return numberedRoster(first.label, size);
  // A table without ids keeps its order, and takes its ids from an input with which it shares a key.
  const shared = named.pairing === "position" ? undefined : matchByKey(keysOfColumn(first), keysOfColumn(named));
  if (shared === undefined) return rosterOf(named, orderOf(named));
  const matches = shared.matches.slice(0, size);
  return matches.includes(-1) || !shared.isSure ? numberedRoster(first.label, size) : rosterOf(named, matches);
}

function rosterOf(column: Column, indices: readonly number[] = [...column.ids!.keys()]): Roster {
  const ids = column.pairing === "stated" ? column.ids! : idsOfStems(column.ids!);
  const naming = column.pairing === "stated" ? "stated" : "files";
  const keys = once(() => keysInOrder(column.keys?.() ?? [], indices));
  return { label: column.label, ids: indices.map((index) => ids[index]!), naming, keys, origin: { column, indices } };
}

/** With no test set, the samples are those that any system has. */
function withSamplesOf(roster: Roster, column: Column): Roster {
  const own = column.pairing === "stated" ? column.ids! : idsOfStems(column.ids!);
  const matches = matchIds(own, roster.ids, true);
  const added = own.filter((id, index) => matches[index] === -1 && id !== "");
  const isRenumbered = own.length === roster.ids.length && [own, roster.ids].every((ids) => isCompleteCount(ids));
  return added.length === own.length || isRenumbered
    ? roster
    : { ...roster, ids: [...new Set([...roster.ids, ...added])] };
}
