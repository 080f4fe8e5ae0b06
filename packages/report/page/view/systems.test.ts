import fc from "fast-check";
import { expect, test } from "vitest";
import { shortLabels } from "./systems.ts";

test("short labels drop what all names share", () => {
  expect(shortLabels(["acme-speech-2026-large-int8", "acme-speech-2026-small-int8"])).toEqual(["…large-…", "…small-…"]);
  expect(shortLabels(["whisper-large", "whisper-small"])).toEqual(["whisper-large", "whisper-small"]);
});

test("no two names get the same short label", () => {
  const name = fc
    .array(fc.constantFrom("speech-translation-", "a", "b", "-", "𠮷"), { minLength: 1 })
    .map((it) => it.join(""));
  const names = fc.uniqueArray(name, { minLength: 1, maxLength: 12 });
  const areDistinct = (some: string[]) => new Set(shortLabels(some)).size === some.length;
  expect(fc.check(fc.property(names, areDistinct), { seed: 19, numRuns: 300 }).counterexample).toBeNull();
});
