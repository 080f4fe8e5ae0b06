// npx tsx examples/evaluators/speech-quality.ts [WHISPER_MODEL] [UTMOS_CHECKPOINT]
import { SpeechQualityEvaluator } from "openstbench";

const [whisperModel = "base", utmosCkptPath] = process.argv.slice(2);
const evaluator = new SpeechQualityEvaluator({ whisperModel, utmosCkptPath });

const scores = await evaluator.evaluateAll({
  targetAudio: ["examples/audio/piper/fr-1.flac"],
  targetText: ["I wanted to put this idea to the National Assembly for consideration."],
  targetLang: "en",
});
console.log(JSON.stringify(scores, null, 2));
