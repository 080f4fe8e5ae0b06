// For the sibling packages. It promises nothing.

export { checkCues, isVisible, skipIfTextless } from "./cues.ts";
export { findCues } from "./parse.ts";
