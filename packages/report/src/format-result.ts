import { OptionError, type Result } from "@openstbench/core";
import { csvTable } from "./csv.ts";
import { latexTables } from "./latex.ts";
import { markdownTables } from "./markdown.ts";
import { terminalTable } from "./terminal.ts";
import { UNPRINTABLE, unicodeEscape } from "./terminal-text.ts";

export const RESULT_FORMATS = ["table", "json", "csv", "markdown", "latex"] as const;

export type ResultFormat = (typeof RESULT_FORMATS)[number];

export type FormatResultOptions = {
  /** `table`, for a terminal, by default. */
  readonly format?: ResultFormat;
  /** The terminal's columns: 80 by default, and at least 40. */
  readonly width?: number;
  /** Whether the terminal table may use bold and dim type. Nothing is told by those alone. */
  readonly color?: boolean;
};

/** The result as text that ends in a line feed. Only `json` holds the warnings. */
export function formatResult(result: Result, { format = "table", width, color = false }: FormatResultOptions = {}) {
  switch (format) {
    case "table":
      return terminalTable(result, width || 80, color);
    case "json":
      return `${JSON.stringify(result, null, 2).replace(UNPRINTABLE, unicodeEscape)}\n`;
    case "csv":
      return csvTable(result);
    case "markdown":
      return markdownTables(result);
    case "latex":
      return latexTables(result);
    default:
      throw new OptionError({
        problem: `there is no format "${format}"`,
        remedy: `Choose from ${RESULT_FORMATS.join(", ")}.`,
      });
  }
}
