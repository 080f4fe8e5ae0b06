import { basename, extname } from "node:path";
import { InputError } from "@openstbench/core";
import { isRecord, loadPart, tryJson } from "@openstbench/core/internal";
import { decodeText } from "./encoding.ts";
import { findLayout, parseDelimited } from "./formats/delimited.ts";
import { tableOfJson } from "./formats/json-table.ts";
import { parseJsonText } from "./formats/json-text.ts";
import { readNamedFormat } from "./formats/recognise.ts";
import type { Reading } from "./inputs.ts";
import { INPUT_LIMITS } from "./limits.ts";
import type { Table } from "./table.ts";
import { labelOf, readBytes, withPlainLineEnds } from "./text-file.ts";

const FORMATS: Readonly<Record<string, string>> = {
  ".csv": "csv",
  ".tsv": "tsv",
  ".json": "json",
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
};

/** The file's name in lower case, without `.gz`. */
export const plainFileName = (path: string): string => basename(path).toLowerCase().replace(/\.gz$/, "");

export const isSpreadsheet = (bytes: Buffer): boolean => bytes.toString("hex", 0, 4) === "504b0304";

export const loadSpreadsheets = () => loadPart("the ZIP reader", () => import("./formats/spreadsheet/spreadsheet.ts"));

/** Reads a file as the table that its name or content shows it to be. Any other file comes back as its text. */
export async function readTableOrText(path: string, reading: Reading): Promise<Table | string> {
  const file = labelOf(path);
  const bytes = await readBytes(path);
  if (isSpreadsheet(bytes)) return (await loadSpreadsheets()).parseSpreadsheet(bytes, file, reading);
  // A line of text may begin with "PAR1" too, but not with the control character that opens a page.
  if (bytes.toString("latin1", 0, 5) === "PAR1\x15" || plainFileName(path).endsWith(".parquet")) {
    return (await loadPart("the Parquet reader", () => import("./formats/parquet/parquet.ts"))).parseParquet(
      bytes,
      file,
    );
  }
  if (bytes.toString("hex", 0, 4) === "d0cf11e0") {
    const problem = "this is an old or password-protected Office file";
    throw new InputError({ file, problem, remedy: "Save it as .xlsx without a password, or as CSV." });
  }
  const text = withPlainLineEnds(await decodeText(bytes, file, reading));
  const name = plainFileName(path);
  const byExtension = FORMATS[extname(name)];
  const bare = withoutCodeFence(text);
  const named = byExtension === undefined ? await readNamedFormat(bare, name, file, reading) : undefined;
  if (named) return named;
  const format = byExtension ?? sniffFormat(bare === text ? text : bare.trimStart(), reading);
  if (format === undefined) return text;
  if (format.startsWith("json"))
    return tableOfJson(await parseJsonText(bare, file, format === "jsonl"), file, reading.columns);
  return parseDelimited(bare, file, format === "csv" ? "," : "\t", reading);
}

/** Only what cannot be a sentence counts: a JSON object, a JSON list, or a first line of several column names. */
function sniffFormat(text: string, reading: Reading): string | undefined {
  const first = text.split("\n", 1)[0]!;
  if (first.startsWith("{") && isRecord(tryJson(first))) return "jsonl";
  if (/^(\{|\[\s*["{[])/.test(text) && tryJson(text) !== undefined) return "json";
  if (first.includes("\t") && first.split("\t", INPUT_LIMITS.columns).some((cell) => reading.columns?.isTitle(cell)))
    return "tsv";
  if (!/^"?[\w -]{1,30}"?[\t,;]"?[\w -]{1,30}"?([\t,;]|$)/.test(first)) return undefined;
  const { known, delimiter } = findLayout(first, "\t", reading);
  // One known name will do beside a tab, unless a digit shows that the line begins with an id.
  return known > 1 || (known === 1 && delimiter === "\t" && /^\D+\t/.test(first)) || /^"?id"?\t/i.test(first)
    ? "tsv"
    : undefined;
}

/** Text copied from a chat or a README brings its fence along. Line numbers stay as they are. */
export function withoutCodeFence(text: string): string {
  if (!text.startsWith("```")) return text;
  return text
    .replace(/^```.*/, "")
    .trimEnd()
    .replace(/```$/, "");
}
