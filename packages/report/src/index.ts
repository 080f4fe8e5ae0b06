export type { ChartOptions } from "./chart-options.ts";
export { reportFigures, suiteFigures } from "./figures.ts";
export { type FormatResultOptions, formatResult, RESULT_FORMATS, type ResultFormat } from "./format-result.ts";
export { type ReportPageOptions, reportPage, suitePage } from "./report-page.ts";
export { formatSuite } from "./suite/format-suite.ts";
export type { SuiteRuns } from "./suite/suite.ts";
export { terminalText } from "./terminal-text.ts";
