// How far from its due time each chunk reaches an agent, over a minute of audio, by the agent's own stopwatch.
import { performance } from "node:perf_hooks";
import {
  type AgentSegment,
  type AgentStates,
  type AnyAgent,
  GenericAgent,
  ReadAction,
  runAgent,
  WriteAction,
} from "@openstbench/streaming";
import type { Benchmark, Row } from "./harness.ts";

const SECONDS = 60;
const SAMPLE_RATE = 16000;
const SEGMENT_MS = 20;
const TARGET_MS = 5;

/** Each agent notes the time at which it first asks for audio, and then that of each chunk. */
function generator(times: number[]): AnyAgent {
  return async function* (audio) {
    times.push(performance.now());
    for await (const _ of audio) times.push(performance.now());
    yield "end";
  };
}

function policy(times: number[]): AnyAgent {
  return new (class extends GenericAgent {
    override push(segment: AgentSegment) {
      times.push(performance.now());
      super.push(segment);
    }

    policy({ sourceFinished }: AgentStates) {
      if (times.length === 0) times.push(performance.now());
      return sourceFinished ? new WriteAction("end", true) : new ReadAction();
    }
  })();
}

async function pacingOf(kind: string, agentFor: (times: number[]) => AnyAgent): Promise<Row> {
  const times: number[] = [];
  const audio = { samples: new Float32Array(SECONDS * SAMPLE_RATE), sampleRate: SAMPLE_RATE };
  await runAgent(agentFor(times), [{ id: "minute", audio }], { segmentMs: SEGMENT_MS });
  const errors = times.slice(1).map((time, index) => Math.abs(time - times[0]! - (index + 1) * SEGMENT_MS));
  if (errors.length !== (SECONDS * 1000) / SEGMENT_MS) throw new Error(`${errors.length} chunks arrived.`);
  const sorted = errors.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]!;
  const figures = { "99th percentile": at(0.99), median: at(0.5), worst: at(1), "last chunk": errors.at(-1)! };
  return {
    work: `Pacing error, ${errors.length} chunks of ${SEGMENT_MS} ms, ${kind}`,
    measured: Object.entries(figures)
      .map(([name, ms]) => `${name} ${ms.toFixed(2)} ms`)
      .join("; "),
    target: `under ${TARGET_MS} ms`,
    met: at(0.99) < TARGET_MS,
  };
}

const benchmark: Benchmark = async () => [
  await pacingOf("async agent", generator),
  await pacingOf("read/write agent", policy),
];

export default benchmark;
