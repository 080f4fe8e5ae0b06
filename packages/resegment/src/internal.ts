// For the sibling packages. It promises nothing.
export { type SpokenWord, shareMatched, spokenEnds } from "./spoken.ts";
