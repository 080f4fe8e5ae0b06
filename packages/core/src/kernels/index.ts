// What the compiled module exports.
export { drawPicks, drawSwaps, sumWeighted } from "./draws.ts";
export { matchUnits } from "./matching.ts";
export { countMatches } from "./ngrams.ts";
export { numberByPlace } from "./numbering.ts";
