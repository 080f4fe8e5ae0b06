// For the sibling packages. It promises nothing.
export { type SpokenWord, spokenEnds } from "./spoken.ts";
