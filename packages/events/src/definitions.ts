import type { MetricDefinition } from "@openstbench/core";

const code = () => import("./index.ts");

/** Event mAP, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<"events">[] = [
  {
    id: "event-map",
    meaning: "Mean average precision of the tagged sounds, such as laughter, in the output",
    range: "0 to 1",
    aliases: ["event_content_map"],
    options: { eventClasses: { meaning: "the list of classes to average over (default: all that are tagged)" } },
    model: { role: "events", loadCard: async () => (await code()).EVENTS_CARD },
    chosen: "with-its-model",
    reserved: true,
    make: async (settings) => (await code()).eventMapMetric(settings),
  },
];
