// Our side of speech.bench.ts, from the built packages. It reads and prints what speech-baselines.py does.
import { json } from "node:stream/consumers";

const LOADERS = {
  async utmos(options) {
    const model = await (await import("@openstbench/utmos")).loadUtmos(options);
    return async (clip) => (await model.score([clip])).map(({ score }) => score);
  },
  async "wavlm-ecapa"(options) {
    const model = await (await import("@openstbench/speaker")).loadWavlm(options);
    return (clip) => model.embed(clip);
  },
  async emotion2vec(options) {
    const model = await (await import("@openstbench/emotion")).loadEmotion(options);
    return async (clip) => (await model.analyse(clip)).embedding;
  },
  async beats(options) {
    const detector = new (await import("@openstbench/events")).BEATsStrongEventDetector(options);
    return async (clip) => (await detector.predictFile(clip)).maxima();
  },
};

const { model, checkpoint, clips, threads } = await json(process.stdin);
const run = await LOADERS[model]({ model: checkpoint, threads });
await run(clips[0]);
const start = performance.now();
const outputs = [];
for (const clip of clips.slice(1)) outputs.push([...(await run(clip))]);
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, outputs }));
