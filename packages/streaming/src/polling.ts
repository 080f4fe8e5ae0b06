import type { AgentOutput, AudioChunk } from "./agent.ts";
import { badOutput, preview } from "./failure.ts";
import { addModelTime, type PolicyAgent } from "./generic-agent.ts";
import type { Driver } from "./record.ts";
import { hasContent, SpeechSegment } from "./segments.ts";
import type { TimeLimit } from "./time-limit.ts";

/** What a read/write agent did when it was asked once. */
export type Turn = { readonly output?: AgentOutput; readonly finished: boolean; readonly modelSeconds?: number };

/** A read/write agent, wherever it runs. */
export type Polled = {
  reset(limit: TimeLimit): Promise<unknown>;
  /** Pushes the chunk, if there is one, then pops. */
  turn(chunk: AudioChunk | undefined, limit: TimeLimit): Promise<Turn>;
};

/** OpenSTBench's loop: at most one chunk a turn, a question on every turn, and a pause only after silence. */
export function pollingDriver(agent: Polled): Driver {
  return async function* ({ feed, context, settings, limit }) {
    await agent.reset(limit);
    for (;;) {
      const { output, finished, modelSeconds } = await agent.turn(feed.takeIfDue(), limit);
      if (modelSeconds !== undefined) context.recordModelInferenceTime(modelSeconds);
      if (output !== undefined) yield output;
      if (finished) return;
      if (output === undefined) await feed.idle(settings.pollIntervalMs);
    }
  };
}

/** A read/write agent on this thread. */
export function polledHere(agent: PolicyAgent): Polled {
  return {
    reset: async (limit) => limit.interrupting(() => agent.reset()),
    async turn(chunk, limit) {
      if (chunk) {
        const { samples: content, sampleRate, finished } = chunk;
        await limit.interrupting(() => agent.push(new SpeechSegment({ content, sampleRate, finished })));
      }
      const segment = await limit.interrupting(() => agent.pop());
      if (!segment?.isEmpty && segment?.content?.length === undefined) {
        throw badOutput(`pop() gave ${preview(segment)}`, "Return a text, speech or empty segment.");
      }
      const { finished, config } = segment;
      const modelSeconds = addModelTime(agent.consumeModelInferenceTime?.(), config?.modelInferenceTime);
      if (!hasContent(segment)) return { finished, modelSeconds };
      if (segment.dataType === "text") return { output: segment.content, finished, modelSeconds };
      const audio = { samples: Float32Array.from(segment.content), sampleRate: segment.sampleRate };
      return { output: { audio, transcript: config?.transcript }, finished, modelSeconds };
    },
  };
}
