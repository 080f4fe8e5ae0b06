import { InputError } from "@openstbench/core";
import { isRecord, loadPart, tryJson } from "@openstbench/core/internal";
import { INPUT_LIMITS } from "../limits.ts";
import { lineAt, quote } from "../wording.ts";

/** A JSON value, and the line that it has to itself, if it has one. */
export type JsonItem = {
  readonly value: unknown;
  readonly line?: number;
  /**
   * Where the value is an object that is the whole file: its keys (`depth` 1) or those of its members (2), as they
   * are written. JavaScript puts keys that are numbers in ascending order, and keeps only the last of a repeated one.
   */
  readonly writtenKeys?: (depth: 1 | 2) => string[];
};

const COMMENT = /^\s*(\/\/|#)/;

/** Reads one JSON value or a value per line, whichever the text holds. Comments and trailing commas do no harm. */
export async function parseJsonText(text: string, file: string, expectLines: boolean): Promise<JsonItem[]> {
  checkDepth(text, file);
  const whole = tryJson(text);
  if (whole !== undefined) return [await documentOf(whole, text)];

  const lines = text.split("\n").map((content, index) => ({ content: content.trim(), line: index + 1 }));
  const filled = lines.filter(({ content }) => content !== "" && !COMMENT.test(content));
  const first = filled[0]?.content.replace(/,$/, "");
  if (first === undefined) return [];
  const opensDocument = /^\[|^\{$/.test(first);
  const isLines = tryJson(first) !== undefined || (expectLines && !opensDocument);
  if (!isLines) return [await documentOf(await parseLeniently(text, file, 1), text)];

  const items: JsonItem[] = [];
  for (const { content, line } of filled) {
    items.push({ line, value: tryJson(content) ?? (await parseLeniently(content.replace(/,$/, ""), file, line)) });
  }
  return items.length === 1 ? [await documentOf(items[0]!.value, filled[0]!.content)] : items;
}

async function documentOf(value: unknown, text: string): Promise<JsonItem> {
  if (!isRecord(value)) return { value };
  const { visit } = await loadPart("jsonc-parser", () => import("jsonc-parser"));
  const writtenKeys = (wanted: number) => {
    const keys: string[] = [];
    let depth = 0;
    visit(text, {
      onObjectBegin: () => void depth++,
      onObjectEnd: () => void depth--,
      onObjectProperty: (key) => void (depth === wanted && keys.push(key)),
    });
    return keys;
  };
  return { value, writtenKeys };
}

/** Slower than `JSON.parse`, but it says where the fault is. */
async function parseLeniently(text: string, file: string, firstLine: number): Promise<unknown> {
  const { parse, printParseErrorCode } = await loadPart("jsonc-parser", () => import("jsonc-parser"));
  const errors: import("jsonc-parser").ParseError[] = [];
  // Python writes NaN and Infinity, which JSON lacks.
  const strict = text.replace(/("(?:[^"\\\n]|\\.){0,1000}"\s*:\s*)(?:NaN|-?Infinity)\b/g, "$1null");
  let value: unknown;
  try {
    value = parse(strict, errors, { allowTrailingComma: true });
  } catch (cause) {
    throw new InputError({ file, line: firstLine, problem: "not valid JSON", remedy: REPAIR }, { cause });
  }
  const [fault] = errors;
  if (fault === undefined) return value;
  const kind = printParseErrorCode(fault.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  const found = strict.slice(fault.offset, fault.offset + 31).split("\n", 1)[0]!;
  const problem = `not valid JSON: ${kind} at ${found === "" ? "the end" : quote(found, 30)}`;
  throw new InputError({ file, line: firstLine - 1 + lineAt(strict, fault.offset), problem, remedy: REPAIR });
}

const REPAIR = "Check the quotes, commas and brackets there, and that the file was written to its end.";

function checkDepth(text: string, file: string): void {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (inString) {
      if (character === "\\") at++;
      else inString = character !== '"' && character !== "\n";
    } else if (character === '"') inString = true;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > INPUT_LIMITS.jsonDepth) {
      const problem = `JSON is nested deeper than the limit of ${INPUT_LIMITS.jsonDepth} levels`;
      throw new InputError({ file, line: lineAt(text, at), problem, remedy: "Give a flat record per sample." });
    }
  }
}
