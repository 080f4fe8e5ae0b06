// Names such as `output`, `ref` and `text` are given to all sorts of things, so what such a column holds is looked at.
import { probesOf } from "../probes.ts";
import { isBlank, type Table } from "../table.ts";
import { quote } from "../wording.ts";
import { type ColumnName, fieldOf, plainName } from "./names.ts";

const PROBES = 60;

/** Fewer cells than this may all be "Yes" or a number by chance. */
const ENOUGH_CELLS = 5;

const FILE = /\.(wav|flac|mp3|ogg|oga|opus|webm|m4a|aac|mp4|mkv|aiff?|sph|txt|lab|jsonl?|srt|vtt|np[yz]|pt)$/i;

const isPath = (cell: string) => FILE.test(cell) || /^(\w+:\/\/|[a-z]:\\|\.{0,2}\/\w)\S*$/i.test(cell);

/** `atOnce` says that no sentence looks so, however few cells there are. */
const KINDS: readonly { what: string; is: (cell: string) => boolean; atOnce?: true }[] = [
  { what: "paths", is: isPath, atOnce: true },
  { what: "flags", is: (cell) => /^(true|false)$/i.test(cell), atOnce: true },
  { what: "flags", is: (cell) => /^([01xynt✓✔-]|f|yes|no|true|false|ok|pass|fail)$/i.test(cell) },
  { what: "numbers", is: (cell) => /^[-+]?[\d.,]+(e[-+]?\d+)?%?$/.test(cell) },
  { what: "item numbers", is: (cell) => /\d/.test(cell) && /^(\w{1,8}\.? (?=\d))?[\w#.:/-]+$/.test(cell) },
];

function examplesOf({ rows }: Table, index: number): string[] {
  const filled = rows.map(({ cells }) => cells[index]).filter((cell) => !isBlank(cell));
  const probed = probesOf(filled.length, PROBES).map((row) => filled[row]);
  return probed.map((cell) => (typeof cell === "object" ? "" : String(cell).trim().slice(-300)));
}

const isOwnName = (title: string, name: ColumnName) => plainName(title).replace(/_?\d+$/, "") === name;

const holdsSentences = (examples: readonly string[]) =>
  examples.filter((cell) => /\s|[^\0-\x7f]/.test(cell) && !KINDS.some(({ is }) => is(cell))).length >
  examples.length / 2;

/**
 * What the column at `index` holds in place of the texts of the field `name`, as the end of a sentence about it.
 * `rivals` are the other columns that could be the field.
 */
export function misfitOf(table: Table, index: number, name: ColumnName, rivals: readonly number[] = []) {
  if (!fieldOf(name)?.kind.startsWith("text") || isOwnName(table.header![index]!, name)) return undefined;
  const examples = examplesOf(table, index);
  const kind = KINDS.find(({ is }) => examples.filter(is).length > 0.8 * examples.length);
  if (kind === undefined) return undefined;
  const hasBetter = () => rivals.some((rival) => rival !== index && holdsSentences(examplesOf(table, rival)));
  if (!kind.atOnce && examples.length < ENOUGH_CELLS && !hasBetter()) return undefined;
  return `the column ${quote(table.header![index]!)} holds ${kind.what} such as ${quote(examples.find(kind.is)!)}, not sentences`;
}
