import type { MetricDefinition } from "@openstbench/core";
import { applies, ENTRIES } from "./metrics/catalogue.ts";

/** Result keys of OpenSTBench 1.3.0, and other tools' names. */
const ALIASES: Readonly<Record<string, readonly string[]>> = {
  "start-offset": ["First_Audio_Delay_(StartOffset_ms)", "StartOffset"],
  "end-offset": ["EndOffset"],
  atd: ["Overall_Translation_Delay_(ATD_ms)"],
  "custom-atd": ["End_Action_Delay_(CustomATD_ms)", "CustomATD"],
  rtf: ["Real_Time_Factor_(RTF)"],
  "model-rtf": ["Model_Generate_RTF"],
  "long-yaal": ["LongYAAL"],
  "stream-laal": ["StreamLAAL"],
};

/** The latency metrics, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<never>[] = ENTRIES.map((entry) => {
  const { id, meaning, unit, headline } = entry.info;
  return {
    id,
    meaning,
    range: unit ?? "0 and up",
    aliases: ALIASES[id],
    chosen: "by-default",
    headline,
    reserved: entry.definition.form !== "spoken",
    appliesTo: ({ samples }) => samples.some((sample) => applies(entry, sample)),
    optionsFrom: ({ latency }: { latency?: object }) => latency,
    make: async (settings) => (await import("./index.ts")).latencyMetric({ ...settings, id }),
  };
});
