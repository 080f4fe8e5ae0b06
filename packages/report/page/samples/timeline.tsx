import type { Trace } from "@openstbench/core";
import { useEffect, useState } from "preact/hooks";
import type { PageSample } from "../../src/page-types.ts";
import { oneLine } from "../../src/terminal-text.ts";
import { Chart, SaveButton } from "../chart.tsx";
import { type TimelineView, timelineFigure } from "../drawings/timeline.tsx";
import type { RunSystem } from "../view/run-view.ts";
import { Row } from "./row.tsx";

type Traces = readonly (Trace | null)[];

function unpacked(packed: string): Promise<Traces> {
  const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

type TimelineProps = { sample: PageSample; systems: readonly RunSystem[]; view: TimelineView };

export function Timeline({ sample, systems, view }: TimelineProps) {
  const [all, setAll] = useState<Traces>([]);
  useEffect(() => {
    if (sample.traces !== undefined) void unpacked(sample.traces).then(setAll);
  }, [sample]);
  const traces = systems.flatMap((system) => {
    const trace = all[system.place];
    return trace ? [{ system, trace }] : [];
  });
  if (traces.length === 0) return null;
  const withComputation = view.withComputation && traces.every(({ trace }) => trace.output.elapsedMs);
  const titled = {
    title: `Timeline of ${oneLine(sample.id)}`,
    figure: timelineFigure(traces, { ...view, withComputation }),
  };
  const label = (
    <div class="stack">
      Timeline <SaveButton {...titled} />
    </div>
  );
  return (
    <Row label={label}>
      <Chart {...titled} />
    </Row>
  );
}
