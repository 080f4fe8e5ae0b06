import type { Trace } from "@openstbench/core";
import { sum } from "./metrics/lagging.ts";

/** Eleven days, in milliseconds. Some metrics cut time into tokens, so a larger number would cost time and memory. */
export const MAX_TIME = 1e9;

const isTime = (value: number) => Number.isFinite(value) && Math.abs(value) <= MAX_TIME;
const isLength = (value: number | undefined) => value === undefined || (isTime(value) && value >= 0);

function outputFault(output: Trace["output"], mayBeNegative: boolean): string | undefined {
  const { delays, elapsedMs = delays } = output;
  const emitted = output.kind === "text" ? output.texts : output.durationsMs;
  if (emitted.length !== delays.length || elapsedMs.length !== delays.length) return "its lists differ in length";
  if (!delays.every(isTime) || !elapsedMs.every(isTime)) return `a time is not a number up to ${MAX_TIME}`;
  if (!mayBeNegative && (delays.some((time) => time < 0) || elapsedMs.some((time) => time < 0))) {
    return "a time is negative";
  }
  if (delays.some((delay, i) => i > 0 && delay < delays[i - 1]!)) return "its delays decrease";
  if (output.kind === "text") return undefined;
  const { durationsMs } = output;
  return durationsMs.every(isLength) && isTime(sum(durationsMs)) ? undefined : "a duration is negative or too long";
}

/** What makes a trace impossible, as the end of a sentence, or `undefined` if nothing does. */
export function traceFault(trace: Trace): string | undefined {
  if (![trace.sourceLength, trace.wallMs, trace.computeMs, trace.modelMs].every(isLength)) {
    return "a length of time is negative or too long";
  }
  const outputs = [trace.output, ...Object.values(trace.sentence?.otherCuts ?? {})];
  return outputs.map((output) => outputFault(output, trace.sentence !== undefined)).find(Boolean);
}
