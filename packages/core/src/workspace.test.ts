import { expect, onTestFinished, test, vi } from "vitest";
import { cutAtWhitespace, matchNgrams, numberTokens } from "./internal.ts";
import { workspaceFor } from "./workspace.ts";

test("numbered tokens outlast their matching", () => {
  const texts = numberTokens(["a b a b c", "b a b", "c a a"], cutAtWhitespace);
  expect(texts.lengths).toEqual([5, 3, 3]);
  // "a" and "b" twice and "c"; "a b" once and "b a"; "b a b".
  expect(matchNgrams(texts, 4)).toEqual([5, 2, 1, 0]);
  expect(matchNgrams(texts, 2)).toEqual([5, 2]);
});

test("where WebAssembly is refused, the error says what allows it", () => {
  vi.stubGlobal("WebAssembly", undefined);
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(() => workspaceFor("counting", 2 ** 24)).toThrow(/WebAssembly cannot run here.*wasm-unsafe-eval.*ulimit -v/s);
});
