// For the sibling packages. It promises nothing.

export * from "./clips.ts";
export * from "./columns.ts";
export * from "./coverage.ts";
export type { ModelUse } from "./definition.ts";
export { messageOf, reasonOf } from "./errors.ts";
export * from "./fields.ts";
export * from "./helpers.ts";
export { DIMENSIONS } from "./metric.ts";
export * from "./model.ts";
export * from "./option-words.ts";
export * from "./options.ts";
export * from "./pool.ts";
export { totalsOf } from "./pooling.ts";
export { seededRandom } from "./random.ts";
export * from "./ranks.ts";
export { differencesAfterSwaps, swappedTotals } from "./resampling.ts";
export { BY_SAMPLE, isSignificant, PAIRED_TESTS, SIGNIFICANCE_LEVEL } from "./result.ts";
export { asPreferredBy, hasField, preferredIn, skipCodeFor } from "./sample.ts";
export { SIGNATURE_JOINT } from "./signature.ts";
export * from "./text/counting-metric.ts";
export { reusableMemory } from "./text/hash-tables.ts";
export * from "./text/ngrams.ts";
export * from "./text/segments.ts";
export * from "./text/tokens.ts";
export * from "./text/whitespace.ts";
export * from "./time-spans.ts";
export type { Speaking, TimeSpan } from "./trace.ts";
