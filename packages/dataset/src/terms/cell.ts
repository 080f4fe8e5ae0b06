// A sample's terms, as a table's cell holds them.
import type { Term } from "@openstbench/core";
import { isRecord, tryJson } from "@openstbench/core/internal";
import { type Place, PYTHON_STRING, unescapePython } from "../cells.ts";
import { UnreadCell } from "../mutable-sample.ts";
import { isBlank } from "../table.ts";
import { quote } from "../wording.ts";

export const ARROW = /=>|->|[=→]/;

const isScalar = (value: unknown) => typeof value === "string" || typeof value === "number";

/** `Zins | Zinssatz`. Only a list, as WMT's dictionaries have, can hold an empty translation. */
export const translationsIn = (text: string): string[] => text.split("|").filter((target) => target.trim() !== "");

/** `undefined` unless there is a translation, and all is text. */
export function termOf(source: unknown, translations: unknown): Term | undefined {
  const given = [isBlank(translations) ? [] : translations].flat();
  if (!given.every(isScalar) || !(source === undefined || isScalar(source))) return undefined;
  const targets = given.map((target) => String(target).trim());
  if (targets.length === 0) return undefined;
  return source === undefined ? { targets } : { source: String(source).trim(), targets };
}

/** `bank = Bank | Kreditinstitut`, or `Bank` alone. A colon or a comma could as well divide as belong to the term. */
function typedTerm(entry: string): Term | undefined {
  const [left, right, surplus] = entry.split(ARROW);
  if (surplus !== undefined || (right === undefined && /[:,：，、]/.test(entry))) return undefined;
  return right === undefined ? termOf(undefined, translationsIn(left!)) : termOf(left, translationsIn(right));
}

function listedTerm(item: unknown): Term | undefined {
  if (Array.isArray(item)) return item.length === 2 ? termOf(item[0], item[1]) : undefined;
  if (!isRecord(item))
    return isScalar(item) && ARROW.test(String(item)) ? typedTerm(String(item)) : termOf(undefined, item);
  return termOf(item.source ?? item.src ?? item.term, item.targets ?? item.target ?? item.tgt ?? item.translation);
}

const PYTHON_PART = new RegExp(`${PYTHON_STRING.source}|[()]`, "g");

/** pandas writes a dictionary or a list of pairs as Python prints it. */
const pythonAsJson = (text: string) =>
  text.replace(PYTHON_PART, (part, single?: string, double?: string) =>
    part.length === 1 ? (part === "(" ? "[" : "]") : JSON.stringify(unescapePython(single ?? double!)),
  );

/** Each entry, or `undefined` for one that is no term. */
export function entriesIn(cell: unknown): (Term | undefined)[] {
  if (isScalar(cell)) {
    const text = String(cell).trim();
    if (/^[[{]/.test(text)) return entriesIn(tryJson(text) ?? tryJson(pythonAsJson(text)));
    return text.split(/[;；\n]/).flatMap((entry) => (entry.trim() === "" ? [] : [typedTerm(entry)]));
  }
  if (Array.isArray(cell)) return cell.map(listedTerm);
  if (!isRecord(cell)) return [undefined];
  // Parquet gives every row the keys of all rows, with null for those of the others.
  const filled = Object.entries(cell).filter(([, targets]) => !isBlank(targets) && [targets].flat().length > 0);
  return filled.map(([source, targets]) => termOf(source, targets));
}

/** A column named `terms` may hold anything, so a cell that cannot be read costs only its sample's term accuracy. */
export function termsOf(cell: unknown, { file, line, index }: Place): readonly Term[] | UnreadCell | undefined {
  if (cell === undefined || cell === null) return undefined;
  const terms = entriesIn(cell);
  if (terms.every((term) => term !== undefined)) return terms;
  const where = line === undefined ? `${file}, item ${index + 1}` : `${file}:${line}`;
  const shown = quote(typeof cell === "string" ? cell : JSON.stringify(cell));
  const reason = `${where}: cannot read the terms in ${shown}. Write them as in bank=Bank; rate=Zins|Zinssatz, or as {"bank": "Bank"}.`;
  return new UnreadCell({ skipped: "source-bad-terms", reason });
}
