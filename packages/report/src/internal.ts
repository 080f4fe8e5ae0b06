// For the sibling packages. It promises nothing.
export { isDrawnFigure, isFigureName } from "./figure-files.ts";
export { reportPagePieces, suitePagePieces } from "./report-page.ts";
export { ASPECT_NAMES, type AspectChoices, assertAspectChoices, checkAspectChoices } from "./suite/aspects.ts";
export { columnsOf, padEnd } from "./terminal-text.ts";
