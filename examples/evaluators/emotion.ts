// npx tsx examples/evaluators/emotion.ts [EMOTION2VEC_MODEL]
import { EmotionEvaluator } from "openstbench";

const evaluator = new EmotionEvaluator({ e2vModelPath: process.argv[2], customLabelMap: { neutral: "calm" } });

const scores = await evaluator.evaluateAll({
  sourceAudio: "examples/audio/source/fr-1.mp3",
  targetAudio: "examples/audio/piper/fr-1.flac",
  // A made-up label, to show the form.
  referenceLabels: ["calm"],
});
console.log(JSON.stringify(scores, null, 2));
