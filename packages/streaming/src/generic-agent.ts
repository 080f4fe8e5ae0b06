import { types } from "node:util";
import { OptionError } from "@openstbench/core";
import { badOutput, preview } from "./failure.ts";
import {
  type AgentAction,
  type AgentSegment,
  AgentStates,
  EmptySegment,
  hasContent,
  SpeechSegment,
  TextSegment,
  type WriteAction,
} from "./segments.ts";

/** What the runner needs of a read/write agent. `GenericAgent` and `AgentPipeline` provide it. */
export interface PolicyAgent {
  /** Called before each sample. */
  reset(): void | Promise<void>;
  push(segment: AgentSegment): void | Promise<void>;
  pop(): AgentSegment | Promise<AgentSegment>;
  /** The seconds of model time since the last call. */
  consumeModelInferenceTime?(): number | undefined;
}

/** Adds two reports of model time. One that is absent, negative or not a number is no report. */
export const addModelTime = (total: number | undefined, more: unknown): number | undefined =>
  typeof more === "number" && Number.isFinite(more) && more >= 0 ? (total ?? 0) + more : total;

/** An agent that decides, each time it is asked, whether to read more of the source or to write. */
export abstract class GenericAgent<Input extends number | string = number> implements PolicyAgent {
  states = new AgentStates<Input>();
  #modelSeconds: number | undefined;
  #resets = 0;

  /** Also called between chunks, and before the first. The sample ends with a write that is marked finished. */
  abstract policy(states: AgentStates<Input>): AgentAction | Promise<AgentAction>;

  /** An override must call `super.reset()`. */
  reset(): void | Promise<void> {
    this.states.reset();
    this.#modelSeconds = undefined;
    this.#resets++;
  }

  push(segment: AgentSegment): void {
    this.states.updateSource(segment);
  }

  async pop(): Promise<AgentSegment> {
    if (this.states.targetFinished) return new EmptySegment({ finished: true });
    const resets = this.#resets;
    const action = await this.policy(this.states);
    if (typeof action?.isRead !== "function") {
      throw badOutput(`policy() gave ${preview(action)}`, "Return a ReadAction or a WriteAction.");
    }
    // An answer that comes after its sample's time limit must not reach the next sample.
    if (action.isRead() || resets !== this.#resets) return new EmptySegment();
    const segment = segmentOf(action as WriteAction);
    this.states.updateTarget(segment);
    return segment;
  }

  pushpop(segment: AgentSegment): Promise<AgentSegment> {
    this.push(segment);
    return this.pop();
  }

  recordModelInferenceTime(seconds: number): void {
    this.#modelSeconds = addModelTime(this.#modelSeconds, seconds);
  }

  consumeModelInferenceTime(): number | undefined {
    const seconds = this.#modelSeconds;
    this.#modelSeconds = undefined;
    return seconds;
  }
}

function segmentOf({ content, finished }: WriteAction): AgentSegment {
  if (typeof content === "string") return new TextSegment({ content, finished });
  if (types.isFloat32Array(content) || Array.isArray(content)) return new SpeechSegment({ content, finished });
  if (typeof content === "object" && content !== null && "isEmpty" in content) {
    content.finished = finished ?? content.finished;
    return content;
  }
  throw badOutput(`the agent wrote ${preview(content)}`, "Write a string, samples or a segment.");
}

/** A cascade: each stage's output is the next stage's source. */
export class AgentPipeline implements PolicyAgent {
  readonly pipeline: readonly PolicyAgent[];
  /** The stages whose last output has been passed on. */
  readonly #drained = new Set<number>();
  #modelSeconds: number | undefined;

  constructor(agents: readonly PolicyAgent[]) {
    if (agents.length === 0) throw new OptionError({ problem: "the pipeline is empty", remedy: "Give it an agent." });
    this.pipeline = agents;
  }

  async reset(): Promise<void> {
    this.#drained.clear();
    this.#modelSeconds = undefined;
    await Promise.all(this.pipeline.map((agent) => agent.reset()));
  }

  push(segment: AgentSegment): void | Promise<void> {
    return this.pipeline[0]!.push(segment);
  }

  pop(): Promise<AgentSegment> {
    return this.#pull(this.pipeline.length - 1);
  }

  async pushpop(segment: AgentSegment): Promise<AgentSegment> {
    await this.push(segment);
    return this.pop();
  }

  consumeModelInferenceTime(): number | undefined {
    const reports = this.pipeline.map((agent) => agent.consumeModelInferenceTime?.());
    const seconds = reports.reduce(addModelTime, this.#modelSeconds);
    this.#modelSeconds = undefined;
    return seconds;
  }

  /** A stage that wants to read is fed from the one before it, so nothing waits in the middle of the cascade. */
  async #pull(index: number): Promise<AgentSegment> {
    const stage = this.pipeline[index]!;
    for (;;) {
      const output = await stage.pop();
      if (hasContent(output) || output.finished || index === 0 || this.#drained.has(index - 1)) return output;
      this.#modelSeconds = addModelTime(this.#modelSeconds, output.config?.modelInferenceTime);
      const input = await this.#pull(index - 1);
      this.#modelSeconds = addModelTime(this.#modelSeconds, input.config?.modelInferenceTime);
      if (!hasContent(input) && !input.finished) return new EmptySegment();
      if (input.finished) this.#drained.add(index - 1);
      await stage.push(input);
    }
  }
}
