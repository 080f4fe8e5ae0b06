// Finds what two inputs have in common besides their order, whatever their columns are called.

import { groupedBy, isRecord } from "@openstbench/core/internal";
import { columnNamed, fieldOf, generalNamesOf, namesDocuments, plainName } from "../columns/names.ts";
import { namesClip } from "../folder.ts";
import { once } from "../once.ts";
import { probesOf } from "../probes.ts";
import type { Table } from "../table.ts";
import {
  countMatches,
  hasRepeats,
  isCompleteCount,
  isFromSimulEval,
  type Matches,
  matchNames,
  type Names,
  numbersIn,
} from "./match-ids.ts";

/** A value for each sample of an input, by which another input may know the sample. */
export type Key = {
  /** What messages call it. */
  readonly title: string;
  /**
   * An `id`, a `source-clip` and a `document` say which sample it is. A system's `own-clip` may, if it is named after
   * one of those. A `text` is never a name.
   */
  readonly role: "id" | "source-clip" | "document" | "own-clip" | "text" | "other";
  readonly names: Names;
};

/** Keys are made only when they are needed, which they are not for plain lines or for ids that settle everything. */
export type Keys = () => readonly Key[];

/** Each key is compared with each of the other side's, so their number is bounded. */
const MOST_KEYS = 16;

export function nameInCell(cell: unknown): string | undefined {
  const value = isRecord(cell) ? cell.path : Array.isArray(cell) ? cell[0] : cell;
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  return String(value).trim().normalize("NFC") || undefined;
}

/** A clip that stands for several samples, as a silent one does for all that failed, names none of them. */
export function asOwnClips({ title, names }: Pick<Key, "title" | "names">): Key {
  const uses = groupedBy(names, (name) => name);
  return { title, role: "own-clip", names: names.map((name) => (uses.get(name)!.length > 1 ? undefined : name)) };
}

function roleOfTitle(title: string): Key["role"] {
  const name = columnNamed(title);
  if (name === "source_audio" || generalNamesOf("source_audio").includes(plainName(title))) return "source-clip";
  if (name === "target_audio") return "own-clip";
  if (namesDocuments(title)) return "document";
  return fieldOf(name)?.kind.startsWith("text") ? "text" : "other";
}

/** A table's columns as keys, without those at `skipped`. `roles` overrules what the titles suggest. */
export function keysOfTable(
  { header = [], rows }: Table,
  skipped: readonly number[],
  roles?: Map<number, Key["role"]>,
) {
  const columns = header
    .map((title, index) => ({ title, index, role: roles?.get(index) ?? roleOfTitle(title) }))
    .filter(({ index }) => !skipped.includes(index))
    .sort((a, b) => Number(a.role === "other") - Number(b.role === "other"));
  const varies = (index: number) =>
    new Set(probesOf(rows.length, 500).map((row) => nameInCell(rows[row]!.cells[index]))).size > 1;
  return columns
    .filter(({ index, role }) => role !== "other" || varies(index))
    .slice(0, MOST_KEYS)
    .map(({ title, index, role }): Key => ({ title, role, names: rows.map(({ cells }) => nameInCell(cells[index])) }))
    .map((key) => (key.role === "own-clip" ? asOwnClips(key) : key));
}

/** The keys of an input, in the order of the samples that it was paired with. */
export const keysInOrder = (keys: readonly Key[], matches: Matches): Key[] =>
  keys.map((key) => ({ ...key, names: matches.map((index) => key.names[index]) }));

function factsOf({ role, names }: Key) {
  const filled = names.filter((name) => name !== undefined);
  const probed = probesOf(filled.length, 50).map((index) => filled[index]!);
  const isNumeric = probed.every((name) => /^[-+]?[\d.,]+(e-?\d+)?$/.test(name));
  const isCode = probed.every((name) => namesClip(name) || (name.length < 100 && /^\S*[\d_-]\S*$/.test(name)));
  const isDistinct = once(() => filled.length > 0 && !hasRepeats(filled));
  const isName = role !== "text" && (role !== "other" || (isCode && !isNumeric));
  const numbers = once(() => (isName || isNumeric ? numbersIn(filled) : undefined));
  const isRowNumber = once(() => {
    const rows = numbers() ? [...names.keys()].filter((row) => names[row] !== undefined) : [];
    return rows.length > 0 && [0, 1].some((first) => numbers()!.every((number, at) => number === first + rows[at]!));
  });
  const isCount = once(() => numbers() !== undefined && (isCompleteCount(filled, numbers()) || isRowNumber()));
  const stems = probed.map((name) => name.replace(/^.*[/\\]|\.\w+$/g, ""));
  const isBare = stems.every((stem) => /^\d+(_pred)?$/.test(stem));
  return {
    size: filled.length,
    isCount,
    /** SimulEval's numbers are positions in a list of its own. */
    isFromSimulEval: isFromSimulEval(stems),
    /** Numbers and nothing else, with none twice. */
    isBareNumber: () => isBare && numbers() !== undefined,
    isDistinct,
    isName,
    /** The numbers from 0 or 1 and nothing else, as in `7` or `7.wav`. Any two sets share those. */
    isBareCount: () => isBare && isCount(),
    /** It counts the rows as they stand, and so tells no more than their order does. */
    isRowNumber,
  };
}

const facts = new WeakMap<Key, ReturnType<typeof factsOf>>();

export function about(key: Key): ReturnType<typeof factsOf> {
  if (!facts.has(key)) facts.set(key, factsOf(key));
  return facts.get(key)!;
}

const NAMING_ROLES: readonly Key["role"][] = ["id", "source-clip", "document"];

/** The key that says which samples an input has, if any does. */
export const namingKey = (keys: readonly Key[]): Key | undefined =>
  keys.find((key) => NAMING_ROLES.includes(key.role) && about(key).isDistinct() && !about(key).isBareCount());

/** `isSure` is false where values that are no names, such as numbers or sentences, did the pairing. */
export type Shared = { readonly matches: Matches; readonly offered: readonly Key[]; readonly isSure: boolean };

function matchPair(wanted: Key, offered: Key): Shared | undefined {
  const [own, other] = [about(wanted), about(offered)];
  const areNames = own.isName && other.isName;
  const hasName = own.isName || other.isName;
  if (hasName && (wanted.role === "text" || offered.role === "text")) return undefined;
  const matches = matchNames(wanted.names, offered.names, hasName);
  const found = countMatches(matches);
  if (found === 0) return undefined;
  if (own.isBareCount() && other.isBareCount() && own.isRowNumber() && other.isRowNumber()) return undefined;
  if (wanted.role === "own-clip" || offered.role === "own-clip") return byOwnClips(wanted, offered, matches);
  const isSure = areNames && !own.isBareCount() && !other.isBareCount();
  // Numbers and short sentences recur by chance, so there some matches show nothing, and only all do.
  const isWhole = found === Math.min(wanted.names.length, offered.names.length) && (areNames || found > 1);
  return isSure || isWhole ? { matches, offered: [offered], isSure } : undefined;
}

/** A system may name its clips after its samples, or number them in its own way. So numbers count only if all match. */
function byOwnClips(wanted: Key, offered: Key, matches: Matches): Shared | undefined {
  const [own, other] = [about(wanted), about(offered)];
  if (!own.isName || !other.isName || own.isFromSimulEval !== other.isFromSimulEval) return undefined;
  const isSure = !own.isBareNumber() && !other.isBareNumber();
  const isWhole = countMatches(matches) === Math.min(own.size, other.size);
  // Where every name is in its place, so are the clips that have none.
  const isInPlace = matches.length === offered.names.length && matches.every((index, row) => [-1, row].includes(index));
  if (!isWhole && (isInPlace || !isSure || own.isCount() || other.isCount())) return undefined;
  return { matches: isInPlace ? [...matches.keys()] : matches, offered: [offered], isSure };
}

/** The pairing by the best key that both sides have: names before other values, and then the one that finds the most. */
export function matchByKey(wanted: readonly Key[], offered: readonly Key[]): Shared | undefined {
  const [owns, others] = [wanted, offered].map((keys) => keys.filter((key) => about(key).isDistinct()));
  const pairs = owns!.flatMap((own) => others!.map((other) => [own, other] as const));
  const areNames = (pair: (typeof pairs)[number]) => pair.every((key) => about(key).isName);
  let best: Shared | undefined;
  for (const pair of [...pairs.filter(areNames), ...pairs.filter((it) => !areNames(it))]) {
    if (best?.isSure && (!areNames(pair) || !best.matches.includes(-1))) break;
    const shared = matchPair(...pair);
    const rank = (it: Shared) => countMatches(it.matches) + (it.isSure ? it.matches.length : 0);
    if (shared && (best === undefined || rank(shared) > rank(best))) best = shared;
  }
  return best;
}
