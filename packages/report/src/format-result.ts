import { OptionError, type Result } from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";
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
  /** Whether the terminal table may use bold and dim type. No information depends on them. */
  readonly color?: boolean;
};

const WRITERS: Record<ResultFormat, (result: Result, options: FormatResultOptions) => string> = {
  table: (result, { width, color = false }) => terminalTable(result, width || 80, color),
  json: (result) => `${JSON.stringify(result, null, 2).replace(UNPRINTABLE, unicodeEscape)}\n`,
  csv: csvTable,
  markdown: markdownTables,
  latex: latexTables,
};

/** The result as text that ends in a line feed. Only `json` holds the warnings. */
export function formatResult(result: Result, options: FormatResultOptions = {}) {
  checkOptionNames("formatResult", options, ["format", "width", "color"]);
  const { format = "table" } = options;
  if (RESULT_FORMATS.includes(format)) return WRITERS[format](result, options);
  const remedy = `Choose from ${RESULT_FORMATS.join(", ")}.`;
  throw new OptionError({ problem: `there is no format "${format}"`, remedy });
}
