// npx tsx examples/evaluators/translation.ts [WHISPER_MODEL]
import { TranslationEvaluator } from "openstbench";

const evaluator = new TranslationEvaluator({
  // Both are on by default, and download several gigabytes.
  useComet: false,
  useMetricx: false,
  whisperModel: process.argv[2] ?? "base",
});

const scores = await evaluator.evaluateAll({
  reference: {
    "fr-1": "I wanted to submit this idea to the National Assembly for consideration.",
    "zh-1": "An analysis by the Guangzhou Real Estate Agents Association.",
  },
  targetText: {
    "fr-1": "I wanted to put this idea to the National Assembly for consideration.",
    "zh-1": "An analysis by the Guangzhou Real Estate Agency Association.",
  },
  targetAudio: ["examples/audio/piper/fr-1.flac", "examples/audio/piper/zh-1.flac"],
  targetLang: "en",
});
console.log(JSON.stringify(scores, null, 2));
