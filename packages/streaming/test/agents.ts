import { type AgentStates, GenericAgent, ReadAction, WriteAction } from "../src/index.ts";

/** Writes `w1`, `w2`… for each `everyMs` of source, and `end` once it has heard it all. */
export class Counter extends GenericAgent {
  readonly everyMs: number;

  constructor(everyMs = 100) {
    super();
    this.everyMs = everyMs;
  }

  policy({ source, sourceSampleRate, sourceFinished, target }: AgentStates): ReadAction | WriteAction {
    const due = Math.floor((source.length * 1000) / sourceSampleRate / this.everyMs);
    if (target.length < due) return new WriteAction(`w${target.length + 1}`, false);
    return sourceFinished ? new WriteAction("end", true) : new ReadAction();
  }
}

export function block(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
