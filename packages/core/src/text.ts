// What the text metrics share: Python's idea of whitespace, checks of their input, and counting on integers.
export { reusableMemory } from "./text/hash-tables.ts";
export * from "./text/ngrams.ts";
export * from "./text/options.ts";
export * from "./text/segments.ts";
export * from "./text/tokens.ts";
export * from "./text/whitespace.ts";
