import { InputError } from "@openstbench/core";
import { isRecord } from "@openstbench/core/internal";
import { MAX_TIME } from "../trace-faults.ts";

const NUMERAL = /^\s*-?\d+(\.\d*)?(e[-+]?\d+)?\s*$/i;

/** A value as a message shows it: short, and with no control character. */
export function show(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}

/** One object of a user's file. Its readers name the file and the line when a value is not what it should be. */
export class FileRecord {
  readonly fields: Record<string, unknown>;
  readonly file: string | undefined;
  readonly line: number;

  constructor(fields: Record<string, unknown>, file: string | undefined, line: number) {
    this.fields = fields;
    this.file = file;
    this.line = line;
  }

  fail(problem: string, remedy: string): never {
    throw new InputError({ file: this.file, line: this.line, problem, remedy });
  }

  has(key: string): boolean {
    return this.fields[key] !== undefined && this.fields[key] !== null;
  }

  private refuse(key: string, value: unknown, wanted: string): never {
    const problem = value === undefined ? `"${key}" is missing` : `"${key}" holds ${show(value)}`;
    return this.fail(problem, `It must be ${wanted}.`);
  }

  /** Reads a key that may be absent or null. */
  optional<Reader extends "text" | "number" | "numbers" | "texts" | "record">(reader: Reader, key: string) {
    return (this.has(key) ? this[reader](key) : undefined) as ReturnType<FileRecord[Reader]> | undefined;
  }

  text(key: string): string {
    const value = this.fields[key];
    return typeof value === "string" ? value : this.refuse(key, value, "a string");
  }

  /** A string, or a number that stands for one. */
  name(key: string): string {
    return typeof this.fields[key] === "number" ? String(this.fields[key]) : this.text(key);
  }

  oneOf<const Value extends string>(key: string, choices: readonly Value[]): Value {
    const value = this.fields[key] as Value;
    return choices.includes(value) ? value : this.refuse(key, value, `one of ${choices.join(", ")}`);
  }

  private toNumber(key: string, value: unknown, wanted: string): number {
    const number = typeof value === "string" && NUMERAL.test(value) ? Number(value) : value;
    return typeof number === "number" && Math.abs(number) <= MAX_TIME ? number : this.refuse(key, value, wanted);
  }

  number(key: string): number {
    return this.toNumber(key, this.fields[key], `a number such as 12.5, of at most ${MAX_TIME}`);
  }

  private list(key: string, wanted = "a list"): unknown[] {
    const value = this.fields[key];
    return Array.isArray(value) ? value : this.refuse(key, value, wanted);
  }

  numbers(key: string): number[] {
    const wanted = `a list of numbers of at most ${MAX_TIME}`;
    return this.list(key, wanted).map((value) => this.toNumber(key, value, wanted));
  }

  texts(key: string): string[] {
    const wanted = "a list of strings";
    return this.list(key, wanted).map((value) => (typeof value === "string" ? value : this.refuse(key, value, wanted)));
  }

  private toRecord(key: string, value: unknown): FileRecord {
    return isRecord(value) ? new FileRecord(value, this.file, this.line) : this.refuse(key, value, "an object");
  }

  record(key: string): FileRecord {
    return this.toRecord(key, this.fields[key]);
  }

  records(key: string): FileRecord[] {
    return this.list(key).map((value) => this.toRecord(key, value));
  }
}

/** Splits at any line ending, with no byte-order mark. Comments and Markdown fences become blank lines. */
export function linesOf(text: string): string[] {
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  return lines.map((line) => (/^\s*(#|\/\/|```)/.test(line) ? "" : line));
}

export type Line = { readonly text: string; readonly line: number };

/** Files that were joined with `cat` can have a byte-order mark on any line; `trim` takes it off. */
export const nonBlank = (lines: readonly string[]): Line[] =>
  lines.map((text, index) => ({ text: text.trim(), line: index + 1 })).filter(({ text }) => text !== "");
