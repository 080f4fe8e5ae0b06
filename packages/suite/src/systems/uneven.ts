import type { Skip } from "@openstbench/core";
import type { Output } from "./system.ts";

const lacking = (what: string): Skip => ({
  skipped: "no-output",
  reason: `the program gave no ${what} for this sample, though it did for others`,
});

/** For a system that does not declare what it gives: tells what an output lacks of all that `outputs` have. */
export function gapsAmong(outputs: readonly Output[]): (output: Output) => Skip | undefined {
  const writes = outputs.some(({ hypothesis }) => hypothesis);
  const speaks = outputs.some((output) => output.speaks);
  return (output) => {
    if (speaks && !output.speaks) return lacking("speech");
    return writes && output.hypothesis === undefined ? lacking("text") : undefined;
  };
}
