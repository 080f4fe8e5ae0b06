import { type JsonObject, OptionError } from "@openstbench/core";
import { disposable } from "@openstbench/core/internal";
import type { StreamingAgent } from "./agent.ts";
import { preview } from "./failure.ts";
import type { PolicyAgent } from "./generic-agent.ts";
import { polledHere, pollingDriver } from "./polling.ts";
import { type Driver, type Job, type Recording, record } from "./record.ts";
import type { Settings } from "./settings.ts";
import type { TimeLimit } from "./time-limit.ts";

/** A system that is ready for one sample at a time. */
export interface Connection {
  /** The chunks that the system insists on, whatever the options say. */
  readonly requires?: Partial<Pick<Settings, "segmentMs" | "sampleRate">>;
  record(job: Job, limit: TimeLimit): Promise<Recording>;
  close(): Promise<void>;
}

/**
 * A system that lives elsewhere: see `scriptAgent`, `pythonAgent`, `simulevalAgent` and `simulstreamAgent`. It holds
 * nothing itself, and `runAgent` closes each connection. `Extra` is what else its connections offer.
 */
export interface StreamingSystem<Extra = unknown> {
  /** The length of a chunk, where the options give none. */
  readonly preferredSegmentMs?: number;
  /**
   * After a rate limit or a lost connection, the sample is recorded again from its start, on the same `Connection`.
   * A system that keeps turning samples away ends the run.
   */
  readonly retries?: boolean;
  /** Tells one system from another when a run is resumed. Without it a run resumes only on request. */
  identity?(): Promise<JsonObject>;
  /** Throws if the system cannot be run like this. Asked for each pair of languages in a run. */
  check?(settings: Settings, concurrency: number): void;
  /** Called once for each sample in flight, and again after a failure that may have left the system unusable. */
  connect(signal?: AbortSignal): Promise<Connection & Extra>;
}

/** Anything that can be run. */
export type AnyAgent = StreamingAgent | PolicyAgent | StreamingSystem;

export const drivenBy = (driver: Driver) =>
  disposable<Connection>({
    record: (job, limit) => record(driver, job, limit),
    close: async () => {},
  });

export function refuseConcurrency(what: string, concurrency: number): void {
  if (concurrency === 1) return;
  throw new OptionError({ problem: `${what} holds one sample at a time`, remedy: "Leave the concurrency at 1." });
}

export function systemOf(agent: AnyAgent): StreamingSystem {
  if (typeof agent === "function" && !isAgentClass(agent)) {
    return { connect: async () => drivenBy(({ feed, context }) => agent(feed, context)) };
  }
  if (typeof agent === "object" && agent !== null) {
    if ("pop" in agent && "push" in agent && "reset" in agent) {
      return {
        check: (_, concurrency) => refuseConcurrency("a read/write agent", concurrency),
        connect: async () => drivenBy(pollingDriver(polledHere(agent))),
      };
    }
    if ("connect" in agent) return agent;
  }
  throw new OptionError({
    problem: `${preview(agent)} is not an agent`,
    remedy: "Give an instance of GenericAgent or AgentPipeline, or an async generator function of (audio, context).",
  });
}

export const isAgentClass = (value: unknown): value is new () => PolicyAgent =>
  typeof value === "function" && (typeof value.prototype?.pop === "function" || /^class\b/.test(String(value)));
