import type { MetricDefinition } from "@openstbench/core";
import { metricxQeModel } from "./variant.ts";

const code = () => import("./index.ts");

const model = { role: "metricx", loadCard: async () => (await code()).METRICX_CARD } as const;
const options = { version: { meaning: "23 or 24 (default: what the model's name says, else 24)" } };

/** The MetricX metrics, as `score()` and the command line choose metrics. No metric's code loads until `make`. */
export const definitions: readonly MetricDefinition<"metricx">[] = [
  {
    id: "metricx",
    meaning: "Predicted error score, with a reference",
    range: "0 to 25",
    options,
    model,
    chosen: "with-its-model",
    reserved: true,
    make: async (settings) => (await code()).metricxMetric(settings),
  },
  {
    id: "metricx-qe",
    meaning: "Predicted error score, with no reference",
    range: "0 to 25",
    options,
    model: { ...model, variant: { role: "metricx-qe", modelFor: metricxQeModel } },
    chosen: "with-its-model",
    reserved: true,
    make: async (settings) => (await code()).metricxQeMetric(settings),
  },
];
