// A plugin with a model of its own, here a list of words:
//   openstbench score examples/manifest.csv --plugin examples/compose/known-words.js --model lexicon=words.txt
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { formatSignature, meanOf, measureEach, OptionError } from "@openstbench/core";

const identity = /** @type {const} */ ({ id: "known-words", needs: ["hypothesis"] });

/** A metric is made for each language, so the loaded models are kept here, where all of those find them. */
const loaded = new Map();

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/\p{L}+/gu) ?? [];

/** @type {import("@openstbench/core").MetricDefinition} */
export default {
  id: identity.id,
  meaning: "Share of the output's words that a lexicon has",
  range: "0 to 1",
  options: { shortest: { meaning: "the fewest letters of a word that counts", check: Number.isInteger } },
  model: { role: "lexicon" },
  chosen: "with-its-model",
  // It is also given `device`, `threads`, `precision` and `targetLang`.
  make: ({ model = "", shortest = 1 }) => ({
    ...identity,
    label: "Known words",
    dimension: "translation",
    better: "higher",
    reads: identity.needs,
    // Naming the model gets all languages one process.
    costly: { batchSize: 256, model: `lexicon ${model}` },
    async check() {
      if (!model) throw new OptionError({ problem: "there is no lexicon", remedy: "Give --model lexicon=FILE." });
    },
    async signature() {
      const sha256 = createHash("sha256")
        .update(await readFile(model))
        .digest("hex");
      return formatSignature(identity.id, { sha256: sha256.slice(0, 16), shortest: Number(shortest) }, 1);
    },
    async measure(samples) {
      if (!loaded.has(model)) loaded.set(model, new Set(wordsOf(await readFile(model, "utf8"))));
      return measureEach(identity, samples, ({ hypothesis }) => {
        const words = wordsOf(hypothesis).filter((word) => word.length >= Number(shortest));
        return { stats: words.filter((word) => loaded.get(model).has(word)).length / (words.length || 1) };
      });
    },
    ...meanOf((/** @type {number} */ share) => share),
  }),
};
