// npx tsx examples/evaluators/acoustic-event.ts [BEATS_CHECKPOINT]
import { AcousticEventEvaluator, BEATsStrongEventDetector } from "openstbench";

const detector = new BEATsStrongEventDetector({ modelPath: process.argv[2] });
const evaluator = new AcousticEventEvaluator({ detector });

const frameScores = await evaluator.detect(["examples/audio/piper/fr-1.flac", "examples/audio/piper/zh-1.flac"]);
// Made-up tags, to show the form: nobody laughs in these clips.
const scores = evaluator.evaluate(frameScores, { "fr-1": ["Laughter"], "zh-1": [] });
console.log(JSON.stringify(scores, null, 2));

await evaluator.cleanup();
