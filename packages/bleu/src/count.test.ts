import { trimWhitespaceEnd } from "@openstbench/core/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { plainMatches, plainTokens } from "../test/plain.ts";
import { TOKENIZATIONS } from "./cutters.ts";
import { bleu } from "./index.ts";

const awkward = fc.string({
  unit: fc.constantFrom(..."ab1.,-  (&'\n\t\x85\ufeff\u3000。好“𠮷\ud800", "&amp;", "lt;", "<skipped>"),
  maxLength: 16,
  size: "max",
});

test.for(["13a", "zh", "char", "none"] as const)("one pass finds the tokens of %s's regular expressions", (name) => {
  const { rewrite, cut } = TOKENIZATIONS[name]();
  fc.assert(
    fc.property(awkward, (text) => {
      // The digits around the text stand for its neighbours in memory, which must not be looked at.
      const padded = `1${rewrite(trimWhitespaceEnd(text))}1`;
      const units = Int32Array.from(padded.split(""), (unit) => unit.charCodeAt(0));
      const bounds = new Int32Array(2 * units.length);
      const length = cut(units, 1, units.length - 1, bounds);
      const tokens = Array.from({ length }, (_, i) => padded.slice(bounds[2 * i], bounds[2 * i + 1]));
      expect(tokens).toEqual(plainTokens(text, name));
    }),
    { numRuns: 2000 },
  );
});

test("matches are those of counting n-gram strings", () => {
  const words = fc.array(fc.constantFrom("a", "b", "ab", "ba", "𠮷"), { maxLength: 40, size: "max" });
  fc.assert(
    fc.property(words, fc.array(words, { minLength: 1, maxLength: 3 }), (hypothesis, references) => {
      const segment = { hypothesis: hypothesis.join(" "), references: references.map((tokens) => tokens.join(" ")) };
      expect(bleu([segment]).matches).toEqual([1, 2, 3, 4].map((n) => plainMatches(hypothesis, references, n)));
    }),
    { numRuns: 300 },
  );
});

test("a line of 100,000 different words is counted exactly", () => {
  const words = Array.from({ length: 100_000 }, (_, i) => `w${i}`);
  const segment = { hypothesis: words.with(500, "other").join(" "), reference: words.join(" ") };
  expect(bleu([segment]).matches).toEqual([99_999, 99_997, 99_995, 99_993]);
});
