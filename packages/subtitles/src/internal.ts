// For the sibling packages. It promises nothing.

export { findCues } from "./parse.ts";
