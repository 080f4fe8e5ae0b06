// A toolkit of your own from a few packages, without the umbrella: tsx examples/compose/toolkit.ts MANIFEST FOLDER
import { bleuMetric } from "@openstbench/bleu";
import { loadSystems } from "@openstbench/dataset";
import { evaluate, writeRun } from "@openstbench/engine";
import { formatResult, reportPage } from "@openstbench/report";

const [manifest = "examples/manifest.csv", folder = "run"] = process.argv.slice(2);
const speechRate = { module: new URL("speech-rate.js", import.meta.url).href, export: "speechRateMetric" };

const run = await evaluate({ ...(await loadSystems({ manifest })), metrics: [bleuMetric, speechRate] });
await writeRun(folder, run, { "report.html": await reportPage(run, { folder }) });
console.log(formatResult(run.result));
