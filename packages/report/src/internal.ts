// For the sibling packages. It promises nothing.
export { columnsOf, padEnd } from "./terminal-text.ts";
