// Stands in for a model in a child process. It logs its work, and some texts make it misbehave.
import { appendFileSync, readFileSync } from "node:fs";

const misbehave = {
  crash: () => process.kill(process.pid, "SIGKILL"),
  throw: () => JSON.parse("{"),
  block: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
};

const measurement = (log, read, version) => ({
  costly: { batchSize: 2 },
  signature: async () => `model|version:${version}`,
  async measure(samples) {
    return samples.map((sample) => {
      const text = read(sample);
      appendFileSync(log, `${process.pid} ${text}\n`);
      misbehave[text]?.();
      return { text };
    });
  },
});

export function lengthModel({ log, version = 1, model: name }) {
  const model = measurement(log, (sample) => sample.hypothesis, version);
  return {
    ...model,
    costly: { ...model.costly, model: name },
    id: "model",
    label: "Model",
    dimension: "translation",
    better: "higher",
    needs: ["hypothesis"],
    reads: [],
    measure: async (samples) => (await model.measure(samples)).map(({ text }) => ({ stats: text.length })),
    aggregate: (lengths) => lengths.reduce((sum, length) => sum + length) / lengths.length,
  };
}

/** A clip is a text file, and its transcript that text. */
export function recogniser({ log, version = 1 }) {
  const model = measurement(log, (sample) => readFileSync(sample.targetAudio, "utf8"), version);
  return {
    ...model,
    id: "asr",
    needs: ["targetAudio"],
    reads: [],
    provides: ["asrText"],
    measure: async (samples) => (await model.measure(samples)).map(({ text }) => ({ stats: { asrText: text } })),
  };
}
