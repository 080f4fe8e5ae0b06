// npx tsx examples/evaluators/speaker-similarity.ts [WAVLM_MODEL RESEMBLYZER_WEIGHTS]
import { SpeakerSimilarityEvaluator } from "openstbench";

const [wavlmModel, resemblyzerWeightsPath] = process.argv.slice(2);
const evaluator = new SpeakerSimilarityEvaluator({ wavlmModel, resemblyzerWeightsPath });

// Clips of the same name are a pair, whatever their formats.
const scores = await evaluator.evaluateBatch("examples/audio/source", "examples/audio/piper");
console.log(JSON.stringify(scores, null, 2));
