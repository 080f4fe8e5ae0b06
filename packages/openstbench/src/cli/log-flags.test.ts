import { Command } from "commander";
import { expect, test } from "vitest";
import { latencyOptions, latencySettingsFrom, logInputsFrom, logOptions } from "./log-flags.ts";

test("flags become inputs and settings", () => {
  const command = new Command();
  for (const option of [...logOptions(), ...latencyOptions()]) command.addOption(option);
  const flags = command
    .parse("--log a=x.log --mweralign 1.0.1 --atd-segment-ms 500 --no-use-ref-len".split(" "), { from: "user" })
    .opts();
  expect(logInputsFrom(flags)).toEqual({ logs: [{ name: "a", input: "x.log" }], mweralign: "1.0.1" });
  expect(latencySettingsFrom(flags)).toEqual({
    mweralign: "1.0.1",
    atdRule: "openstbench-1.2.4",
    segmentMs: 500,
    useReferenceLength: false,
  });
});
