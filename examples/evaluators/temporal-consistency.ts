// npx tsx examples/evaluators/temporal-consistency.ts
import { TemporalConsistencyEvaluator } from "openstbench";

const evaluator = new TemporalConsistencyEvaluator({ thresholds: [0.2, 0.4] });

const [scores, diagnostics] = await evaluator.evaluateAll({
  sourceAudio: "examples/audio/source",
  targetAudio: "examples/audio/piper",
  returnDiagnostics: true,
});
console.log(JSON.stringify({ ...scores, diagnostics }, null, 2));
