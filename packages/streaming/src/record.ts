import { types } from "node:util";
import type { Trace, Waveform } from "@openstbench/core";
import { untilAborted } from "@openstbench/core/internal";
import type { AgentContext, AgentOutput } from "./agent.ts";
import { badOutput, preview } from "./failure.ts";
import { SourceFeed } from "./feed.ts";
import { addModelTime } from "./generic-agent.ts";
import { OutputCollector } from "./outputs.ts";
import type { Settings } from "./settings.ts";
import type { TimeLimit } from "./time-limit.ts";

/** One sample to run. It can be sent to another process. */
export type Job = { readonly id: string; readonly source: Waveform; readonly settings: Settings };

/** `text` is the output, or the system's own transcript of `audio`. */
export type Recording = { readonly trace: Trace; readonly text?: string; readonly audio?: Waveform };

/** Talks to one kind of system for one sample. Every kind is timed by `record`, so their traces are comparable. */
export type Driver = (sample: {
  readonly feed: SourceFeed;
  readonly context: AgentContext;
  readonly settings: Settings;
  readonly limit: TimeLimit;
}) => AsyncIterable<AgentOutput>;

export async function record(driver: Driver, { id, source, settings }: Job, limit: TimeLimit): Promise<Recording> {
  const feed = new SourceFeed(source, settings, limit);
  const collector = new OutputCollector(settings, feed.durationMs);
  let modelSeconds: number | undefined;
  const context: AgentContext = {
    id,
    sampleRate: source.sampleRate,
    sourceLang: settings.sourceLang,
    targetLang: settings.targetLang,
    signal: limit.signal,
    recordModelInferenceTime(seconds) {
      modelSeconds = addModelTime(modelSeconds, seconds);
    },
  };

  /** Tells whether the system worked only while it was not being fed, without which its computing time is unknown. */
  async function takeDown(): Promise<boolean> {
    const outputs = driver({ feed, context, settings, limit });
    if (typeof outputs?.[Symbol.asyncIterator] !== "function") {
      if (types.isPromise(outputs)) await outputs;
      throw badOutput(`the agent returned ${preview(outputs)}`, "Write it as `async function*`.");
    }
    let tookTurns = true;
    for await (const output of outputs) {
      limit.check();
      tookTurns &&= !feed.waiting;
      if (!tookTurns && settings.clock === "virtual") {
        const problem = "the agent answers in the background, where the virtual clock cannot time it";
        throw badOutput(problem, "Use the real clock.");
      }
      collector.add(output, { delay: feed.handedOverMs, elapsedMs: feed.elapsedMs });
    }
    return tookTurns;
  }

  const tookTurns = await untilAborted(takeDown(), limit.signal);
  const times = {
    wallMs: feed.elapsedMs,
    ...(tookTurns && { computeMs: feed.busyMs }),
    ...(modelSeconds !== undefined && { modelMs: modelSeconds * 1000 }),
  };
  const { text, audio, ...output } = collector.finish();
  const trace: Trace = { sourceType: "speech", sourceLength: feed.durationMs, clock: "wall", ...output, ...times };
  return { trace, text, audio };
}
