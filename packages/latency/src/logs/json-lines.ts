import { InputError } from "@openstbench/core";
import { isRecord } from "@openstbench/core/internal";
import { FileRecord, type Line, linesOf, nonBlank } from "./records.ts";

/** Calls back with each position that lies outside a JSON string. */
function outsideStrings(text: string, visit: (position: number) => void): void {
  for (let i = 0, quoted = false; i < text.length; i++) {
    if (text[i] === '"') quoted = !quoted;
    else if (!quoted) visit(i);
    else if (text[i] === "\\") i++;
  }
}

const NOT_JSON = /NaN|-?Infinity|,(?=\s*(?:[}\]]|$))/y;

/** Drops trailing commas. Python's NaN and Infinity become null, which is an error only where a number is needed. */
function toStrictJson(json: string): string {
  let [result, copied] = ["", 0];
  outsideStrings(json, (i) => {
    NOT_JSON.lastIndex = i;
    const found = i >= copied && NOT_JSON.exec(json)?.[0];
    if (!found) return;
    result += json.slice(copied, i) + (found === "," ? "" : "null");
    copied = i + found.length;
  });
  return result + json.slice(copied);
}

function tryParse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

const parse = (json: string) => tryParse(json) ?? tryParse(toStrictJson(json));

/** The outermost objects of a text in which they span lines, or stand in a list. Anything else there is a span too. */
function objectSpans(text: string): Line[] {
  const spans: Line[] = [];
  let [depth, end, line, firstLine] = [0, 0, 1, 1];
  const takeUpTo = (position: number, startLine: number) => {
    const json = text.slice(end, position);
    if (/[^\s,[\]]/.test(json)) spans.push({ text: json, line: startLine });
    end = position;
  };
  outsideStrings(text, (i) => {
    if (text[i] === "\n") line++;
    else if (text[i] === "{" && depth++ === 0) {
      takeUpTo(i, line);
      firstLine = line;
    } else if (text[i] === "}" && depth > 0 && --depth === 0) takeUpTo(i + 1, firstLine);
  });
  takeUpTo(text.length, depth > 0 ? firstLine : line);
  return spans;
}

function spansOf(text: string): Line[] {
  const lines = linesOf(text);
  const spans = nonBlank(lines);
  const first = spans[0]?.text ?? "";
  return first === "{" || first.startsWith("[") ? objectSpans(lines.join("\n")) : spans;
}

/**
 * Reads an object a line; also a JSON list of objects, or objects as `jq` prints them. `mayBeCutShort` says whether
 * a broken last line is to be expected after these records, and is then reported as `unfinishedLine`.
 */
export function readJsonRecords(
  text: string,
  file: string | undefined,
  mayBeCutShort: (records: readonly FileRecord[]) => boolean = () => false,
): { records: FileRecord[]; unfinishedLine?: number } {
  const records: FileRecord[] = [];
  const spans = spansOf(text);
  for (const [index, { text: json, line }] of spans.entries()) {
    const value = parse(json);
    if (isRecord(value)) {
      records.push(new FileRecord(value, file, line));
      continue;
    }
    const cutShort = index === spans.length - 1 && json.startsWith("{") && value === undefined;
    if (cutShort && mayBeCutShort(records)) return { records, unfinishedLine: line };
    const remedy = cutShort
      ? "If the run was interrupted, delete this unfinished line."
      : 'Each line must be one object, such as {"index": 0, …}.';
    throw new InputError({ file, line, problem: "this line is not a JSON object", remedy });
  }
  return { records };
}
