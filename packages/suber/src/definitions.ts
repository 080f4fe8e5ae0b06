import type { MetricDefinition } from "@openstbench/core";

export const definitions: readonly MetricDefinition<never>[] = [];
