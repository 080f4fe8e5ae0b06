// npx tsx examples/evaluators/latency.ts [OUTPUT_FOLDER]
import { LatencyEvaluator } from "openstbench";
import WaitK from "../streaming/wait-k.ts";

const [outputDir = "output"] = process.argv.slice(2);

// Without `clock`, the clips are fed at the speed of speech.
const evaluator = new LatencyEvaluator({ agent: new WaitK(), segmentSize: 20, clock: "virtual" });

await evaluator.run({ sourceFiles: "examples/audio/source", task: "s2t", outputDir, visualize: true });
console.log(JSON.stringify(await evaluator.computeLatency(), null, 2));
await evaluator.cleanup();
