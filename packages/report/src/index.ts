export { type FormatResultOptions, formatResult, RESULT_FORMATS, type ResultFormat } from "./format-result.ts";
export { type ReportPageOptions, reportPage } from "./report-page.ts";
export { terminalText } from "./terminal-text.ts";
