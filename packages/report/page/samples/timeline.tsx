import type { Trace } from "@openstbench/core";
import { useEffect, useState } from "preact/hooks";
import type { PageSample } from "../../src/page-types.ts";
import { oneLine } from "../../src/terminal-text.ts";
import { Chart, SaveButton } from "../chart.tsx";
import type { Figure } from "../drawings/parts.tsx";
import { type TimelineView, timelineFigure } from "../drawings/timeline.tsx";
import type { RunSystem } from "../view/run-view.ts";
import { Row } from "./row.tsx";

type Traces = readonly (Trace | null)[];

function unpacked(packed: string): Promise<Traces> {
  const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

type TimelineProps = { sample: PageSample; systems: readonly RunSystem[]; view: TimelineView };

async function figureOf({ sample, systems, view }: TimelineProps): Promise<Figure | undefined> {
  const all = sample.traces === undefined ? [] : await unpacked(sample.traces);
  const traces = systems.flatMap((system) => {
    const trace = all[system.place];
    return trace ? [{ system, trace }] : [];
  });
  const withComputation = view.withComputation && traces.every(({ trace }) => trace.output.elapsedMs);
  return traces.length > 0 ? timelineFigure(traces, { ...view, withComputation }) : undefined;
}

/** It follows the rest of the page by a moment, as its many words take longer to lay out than all the tables. */
export function Timeline(props: TimelineProps) {
  const { sample, systems, view } = props;
  const [figure, setFigure] = useState<Figure>();
  useEffect(() => {
    let isWanted = true;
    void figureOf(props).then((made) => isWanted && setFigure(made));
    return () => {
      isWanted = false;
    };
  }, [sample, systems, view.withComputation, view.isStretched]);
  if (figure === undefined) return null;
  const titled = { title: `Timeline of ${oneLine(sample.id)}`, figure };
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
