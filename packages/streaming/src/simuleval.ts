import { OptionError } from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";
import type { AgentOutput, AudioChunk } from "./agent.ts";
import { callJson, greetingSignal, parseUrl, shownUrl, unexpectedReply } from "./http.ts";
import type { Driver } from "./record.ts";
import { drivenBy, refuseConcurrency, type StreamingSystem } from "./system.ts";

/** The SimulEval server to feed, and what to do when its agent finishes before the source does. */
export type SimulevalAgentOptions = {
  /** Where `simuleval --standalone` listens, such as `http://localhost:12321`. */
  readonly url: string;
  /** Resets an agent that finishes early and feeds it the rest, as SimulEval's local loop does for long-form agents. */
  readonly keepFeeding?: boolean;
};

function inputSegment(chunk: AudioChunk | undefined, sentMs: number, targetLang: string | undefined): object {
  const common = { index: sentMs, tgt_lang: targetLang ?? null, config: {} };
  if (!chunk) return { ...common, data_type: null, content: [], is_empty: true, finished: true };
  const { samples, sampleRate, finished } = chunk;
  return { ...common, data_type: "speech", content: [...samples], sample_rate: sampleRate, is_empty: false, finished };
}

function outputOf(url: URL, reply: Record<string, unknown>): AgentOutput | undefined {
  const { content, is_empty, sample_rate } = reply;
  if (typeof content !== "string" && !Array.isArray(content)) throw unexpectedReply(url, reply);
  if (is_empty || content.length === 0) return undefined;
  if (typeof content === "string") return content;
  // An agent that does not state its rate sends -1, which is refused later: guessing would misstate every duration.
  return { audio: { samples: Float32Array.from(content), sampleRate: Number(sample_rate) } };
}

/** Asks exactly once per chunk, which is what makes the delays those of SimulEval's own client. */
function simulevalDriver(url: URL, keepFeeding: boolean): Driver {
  return async function* ({ feed, context: { signal, targetLang }, settings }) {
    const reset = () => callJson(url, { method: "POST", path: "reset", signal });
    const chunks = feed[Symbol.asyncIterator]();
    await reset();
    for (;;) {
      const chunk: AudioChunk | undefined = (await chunks.next()).value;
      const body = inputSegment(chunk, feed.handedOverMs, targetLang);
      await callJson(url, { method: "PUT", path: "input", body, signal });
      const reply = await callJson(url, { method: "GET", path: "output", signal });
      const output = outputOf(url, reply);
      if (output !== undefined) yield output;
      if (reply.finished && (feed.exhausted || !keepFeeding)) return;
      if (reply.finished) await reset();
      else if (!chunk && output === undefined) await feed.idle(settings.pollIntervalMs);
    }
  };
}

/** An agent served by SimulEval. */
export function simulevalAgent(options: SimulevalAgentOptions): StreamingSystem<AsyncDisposable> {
  checkOptionNames("simulevalAgent", options, ["url", "keepFeeding"]);
  const { url: address, keepFeeding = false } = options;
  const url = parseUrl(address, ["http:", "https:"]);
  return {
    identity: async () => ({ simuleval: shownUrl(url), keepFeeding }),
    check: (_, concurrency) => refuseConcurrency("a SimulEval server", concurrency),
    async connect(signal) {
      const reply = await callJson(url, { method: "GET", path: "", signal: greetingSignal(signal) });
      if (typeof reply.info !== "string") throw unexpectedReply(url, reply);
      if (/\[(\w+) -> /.exec(reply.info)?.[1] === "text") {
        const problem = `the agent at ${shownUrl(url)} takes text`;
        throw new OptionError({ problem, remedy: "Only speech can be fed. Run it with SimulEval, and score its log." });
      }
      return drivenBy(simulevalDriver(url, keepFeeding));
    },
  };
}
