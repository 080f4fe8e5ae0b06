// For the sibling packages. It promises nothing.

export { SUBSTITUTED, UNPAIRED } from "./beam.ts";
export { findEdits } from "./shifts.ts";
