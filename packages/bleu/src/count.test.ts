import fc from "fast-check";
import { expect, test } from "vitest";
import { plainMatches, plainTokens } from "../test/plain.ts";
import { bleu } from "./index.ts";

const awkward = fc.string({
  unit: fc.constantFrom(..."ab1.,-  (&'\n\t\x85\ufeff\u3000。好“𠮷\ud800", "&amp;", "lt;", "<skipped>"),
  maxLength: 16,
  size: "max",
});

test.for(["13a", "zh", "char", "none"] as const)("one pass finds the tokens of %s's regular expressions", (name) => {
  fc.assert(
    fc.property(awkward, (text) => {
      // A token matches in the spaced-out text only if it was cut at the right places. Each text lies next to the
      // following one in memory, so the digits are neighbours that must not be looked at.
      const [tokens, spaced] = [plainTokens(text, name), `1 ${plainTokens(text, name).join(" ")}`];
      const ofSpaced = plainTokens(spaced, name);
      const first = bleu([{ hypothesis: text, reference: spaced }], { tokenizer: name });
      expect(first.hypothesisLength).toBe(tokens.length);
      expect(first.matches).toEqual([1, 2, 3, 4].map((n) => plainMatches(tokens, [ofSpaced], n)));
      expect(bleu([{ hypothesis: "1", reference: text }], { tokenizer: name }).referenceLength).toBe(tokens.length);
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
