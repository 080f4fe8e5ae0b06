// For the sibling packages. It promises nothing.
export { CURVE_RULES, typedLimitsMs } from "./chart-options.ts";
export { isDrawnFigure } from "./figure-files.ts";
export type { AudioTally } from "./page-types.ts";
export { reportPagePieces, suitePagePieces } from "./report-page.ts";
export { ASPECT_NAMES, type AspectChoices, assertAspectChoices, checkAspectChoices } from "./suite/aspects.ts";
export { columnsOf, padEnd } from "./terminal-text.ts";
export { sharedWarnings } from "./warnings.ts";
