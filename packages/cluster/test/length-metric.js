import { appendFileSync, readFileSync, statSync } from "node:fs";
import { SystemError } from "@openstbench/core";

/**
 * Stands in for a model: it blocks its thread, and notes in the file `journal` who began which batch.
 * A hypothesis of "poison" ends its process. While the file `gate` says "closed", no batch ends.
 * One that is `broken` fails on everything.
 */
export function lengthMetric({ journal, gate, digest = "one", blockMs = 0, broken }) {
  return {
    id: "length",
    label: "Length",
    dimension: "translation",
    better: "higher",
    costly: { batchSize: 2 },
    needs: ["hypothesis"],
    reads: ["hypothesis", "targetAudio"],
    signature: async () => `length|model:${digest}`,
    async measure(samples) {
      const ids = samples.map(({ id }) => id);
      if (journal) appendFileSync(journal, `${JSON.stringify({ worker: process.ppid, model: process.pid, ids })}\n`);
      if (broken === "disk") throw new SystemError({ problem: "the disk is full", remedy: "Make room." });
      if (broken) throw new Error("out of memory");
      const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
      block(blockMs);
      while (gate && readFileSync(gate, "utf8") === "closed") block(10);
      if (samples.some(({ hypothesis }) => hypothesis === "poison")) process.exit(1);
      return samples.map(({ hypothesis, targetAudio }) => ({
        stats: Math.sqrt(hypothesis.length) + (targetAudio ? statSync(targetAudio).size : 0),
      }));
    },
    aggregate: (stats) => stats.reduce((sum, value) => sum + value, 0) / stats.length,
  };
}
