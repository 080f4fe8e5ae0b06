import { expect, test } from "vitest";
import { cutAtWhitespace, matchNgrams, numberTokens } from "./internal.ts";
import { workspaceFor } from "./workspace.ts";

test("numbered tokens outlast their matching", () => {
  const texts = numberTokens(["a b a b c", "b a b", "c a a"], cutAtWhitespace);
  expect(texts.lengths).toEqual([5, 3, 3]);
  // "a" and "b" twice and "c"; "a b" once and "b a"; "b a b".
  expect(matchNgrams(texts, 4)).toEqual([5, 2, 1, 0]);
  expect(matchNgrams(texts, 2)).toEqual([5, 2]);
});

test("the kernels are the compiled ones where WebAssembly runs", () => {
  expect(String(workspaceFor("counting", 1).kernels.matchUnits)).toContain("[native code]");
});
