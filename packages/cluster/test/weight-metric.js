import { readFileSync } from "node:fs";

const loaded = new Map();

/** Stands in for a model whose one weight is in `file`. Like a real one, it is loaded once in a process. */
export const weightMetric = ({ file }) => ({
  id: "weight",
  label: "Weight",
  dimension: "translation",
  better: "higher",
  costly: { batchSize: 2, model: file },
  needs: [],
  reads: [],
  signature: async () => `weight|value:${readFileSync(file, "utf8")}`,
  async measure(samples) {
    if (!loaded.has(file)) loaded.set(file, Number(readFileSync(file, "utf8")));
    return samples.map(() => ({ stats: { weight: loaded.get(file), pid: process.pid } }));
  },
  aggregate: ([first]) => first.weight,
});
