// Our side of the neural benchmarks, as a process of its own so that its peak memory can be measured.
import { json } from "node:stream/consumers";
import { loadComet } from "@openstbench/comet";
import { loadMetricx } from "@openstbench/metricx";
import { timeCall } from "./harness.ts";
import type { Job } from "./neural.ts";

const { metric, model, threads, warmUp, systems } = (await json(process.stdin)) as Job;
const scorer = await (metric === "comet" ? loadComet : loadMetricx)({ model, threads });
await scorer.score(warmUp);
const passes = [];
for (const segments of systems) passes.push(await timeCall(async () => (await scorer.score(segments)).scores));
console.log(JSON.stringify(passes));
