import { terminalText } from "@openstbench/report";
import { columnsOf, padEnd } from "@openstbench/report/internal";

/** The exit statuses of every command. */
export const EXIT = { done: 0, requirementMissed: 1, badUsage: 2, couldNotRun: 3, interrupted: 130 } as const;

/** An error about a mistyped flag quotes its value, which may be a server's address with a password. */
const withoutPasswords = (text: string) => text.replace(/(:\/\/[^\s:/@]*:)[^\s/]*@/g, "$1***@");

/** A line for the person at the terminal. Standard output is kept for the result. */
export const say = (text: string): void => void process.stderr.write(`${terminalText(withoutPasswords(text))}\n`);

export const print = (text: string): void => void process.stdout.write(text);

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const size = bytes / 1000 ** power;
  return `${size.toFixed(power > 0 && size < 10 ? 1 : 0)} ${["B", "kB", "MB", "GB"][power]}`;
}

/** Lines of cells, each column as wide as its widest. */
export function alignColumns(rows: readonly (readonly string[])[]): string {
  const widthOf = (column: number) => Math.max(...rows.map((row) => columnsOf(row[column] ?? "")));
  const lines = rows.map((row) => row.map((cell, column) => padEnd(cell, widthOf(column))).join("  "));
  return lines.map((line) => `${terminalText(line.trimEnd())}\n`).join("");
}
