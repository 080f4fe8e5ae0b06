// A plugin that stands in for a model. Its score is a text's length times the number in the file `weight` of its folder,
// which it reads once, as a model is loaded once. It logs each batch, and some texts make it misbehave.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const weightIn = (folder) => Number(readFileSync(join(folder, "weight"), "utf8"));

const misbehave = {
  crash: () => process.kill(process.pid, "SIGKILL"),
  throw() {
    throw new Error("a bad text");
  },
  slow: () => sleep(5),
  hold(folder) {
    while (!existsSync(join(folder, "go"))) sleep(5);
  },
};

let loadedWeight;

export const definition = {
  id: "length",
  meaning: "The length of a text, weighted",
  range: "0 and up",
  chosen: "with-its-model",
  model: { role: "length" },
  make: ({ model: folder }) => ({
    id: "length",
    label: "Length",
    dimension: "translation",
    better: "higher",
    needs: ["hypothesis"],
    reads: ["hypothesis"],
    costly: { batchSize: 8, model: folder },
    async signature() {
      if (existsSync(join(folder, "chatty"))) console.log("a plugin may print");
      return `length|weight:${weightIn(folder)}`;
    },
    async measure(samples) {
      loadedWeight ??= weightIn(folder);
      const texts = samples.map(({ hypothesis }) => hypothesis);
      appendFileSync(join(folder, "log"), `${JSON.stringify({ pid: process.pid, folder: process.cwd(), texts })}\n`);
      for (const text of texts) misbehave[text.split(" ")[0]]?.(folder);
      return texts.map((text) => ({ stats: text.length * loadedWeight }));
    },
    aggregate: (scores) => scores.reduce((sum, score) => sum + score) / scores.length,
  }),
};
