import type { Trace } from "@openstbench/core";
import type { ShownSystem } from "../view/systems.ts";
import { levelAxis } from "./axes.tsx";
import { INK, systemColor } from "./ink.ts";
import { type Figure, label, labelLines, mark, px, stroked } from "./parts.tsx";
import { BOLD_WIDENING, LINE_HEIGHT, largest, textWidth, wrapped } from "./text-room.ts";
import { labelsOf, type Stretch, soundsOf, type TimedText } from "./timeline-strips.ts";

export type SystemTrace = { readonly system: ShownSystem; readonly trace: Trace };

export type TimelineView = {
  /** Needs `elapsedMs` in every trace. Otherwise times are the source that had been handed over. */
  readonly withComputation: boolean;
  /** The axis grows until every word has room, and the chart scrolls. */
  readonly isStretched: boolean;
};

/** One system's strip: what it wrote, or when it spoke. */
type Strip = { readonly system: ShownSystem; readonly labels: TimedText[]; readonly speech: Stretch[] };

const LANE_HEIGHT = 16;
const STRIP_GAP = 8;
const LEFT = 8;
const WORD_GAP = 9;

/** Words that would pile higher than this are left out, and their ticks stay. */
const MOST_LANES = 30;

const ABRIDGED = "Too many words to fit: choose the width “Stretched” to read them.";

/** A label goes under the one before it if they would touch, so that reading order is kept. */
function lanesOf(labels: readonly TimedText[], x: (time: number) => number): number[] {
  const laneEnds: number[] = [];
  let previous = { lane: -1, time: Number.NaN };
  return labels.map(({ text, time }) => {
    let lane = time === previous.time ? previous.lane + 1 : 0;
    while ((laneEnds[lane] ?? -Infinity) > x(time)) lane++;
    laneEnds[lane] = x(time) + textWidth(text) + WORD_GAP;
    previous = { lane, time };
    return lane;
  });
}

const bars = (stretches: readonly Stretch[], x: (time: number) => number, top: number, color: string) =>
  stroked(
    stretches.map(([start, end]) => `M${px(x(start))} ${top + 7}h${px(Math.max(1, x(end) - x(start) - 1))}`).join(""),
    color,
    { width: 10 },
  );

function stripDrawing(
  { system, labels, speech }: Strip,
  x: (time: number) => number,
  width: number,
  isStretched: boolean,
) {
  const piled = lanesOf(labels, x);
  const isAbridged = !isStretched && largest(piled) >= MOST_LANES;
  const lanes = isAbridged ? piled.map(() => 0) : piled;
  const name = wrapped(system.label, (width - LEFT - 16) / BOLD_WIDENING);
  const first = name.length * LINE_HEIGHT + 2;
  const topOf = (index: number) => first + lanes[index]! * LANE_HEIGHT;
  const notice = isAbridged ? wrapped(ABRIDGED, width - 2 * LEFT) : [];
  const content = [
    mark(system, [LEFT + 5, LINE_HEIGHT / 2]),
    labelLines(name, [LEFT + 15, 0], { isBold: true }),
    bars(speech, x, first, systemColor(system)),
    stroked(labels.map(({ time }, index) => `M${px(x(time))} ${topOf(index)}v14`).join(""), systemColor(system), {
      width: 2,
    }),
    isAbridged
      ? labelLines(notice, [LEFT + 3, first + LANE_HEIGHT], { fill: INK.muted })
      : labels.map(({ text, time }, index) => label(text, [x(time) + 4, topOf(index)])),
  ];
  return { content, height: first + (largest(lanes) + 1 + notice.length) * LANE_HEIGHT + STRIP_GAP };
}

export function timelineFigure(traces: readonly SystemTrace[], { withComputation, isStretched }: TimelineView): Figure {
  const { sourceType, sourceLength } = traces[0]!.trace;
  const inTokens = sourceType === "text" && !withComputation;
  const unit = inTokens ? 1 : 1000;
  const strips = traces.map(({ system, trace: { output } }): Strip => {
    const times = withComputation ? output.elapsedMs! : output.delays;
    if (output.kind === "text") return { system, labels: labelsOf(output, times), speech: [] };
    // Durations have no length on an axis of tokens.
    return { system, labels: [], speech: inTokens ? times.map((time) => [time, time]) : soundsOf(output, times) };
  });
  const sourceEnd = sourceType === "text" && withComputation ? undefined : sourceLength;
  const times = strips.flatMap(({ labels, speech }) => [...labels.map(({ time }) => time), ...speech.flat()]);
  const [start, end] = [-largest(times.map((time) => -time)), largest([sourceEnd ?? 0, ...times]) || unit];
  const title = inTokens ? "Source tokens read" : withComputation ? "Seconds, with computation" : "Seconds";

  const draw: Figure["draw"] = (offeredWidth) => {
    const widths = strips.map(({ labels }) => labels.map(({ text }) => textWidth(text) + WORD_GAP));
    const margin = Math.min(Math.max(16, largest(widths.flat())), isStretched ? Infinity : 0.4 * offeredWidth);
    const needed = largest(widths.map((each) => each.reduce((sum, width) => sum + width, 0))) / 2;
    const width = isStretched ? Math.max(offeredWidth, Math.round(LEFT + needed + margin)) : offeredWidth;
    const x = (time: number) => LEFT + ((time - start) / (end - start)) * (width - margin - LEFT);
    const source = sourceEnd !== undefined && [
      label("Source", [LEFT + 3, 2], { fill: INK.muted, isBold: true }),
      bars([[0, sourceEnd]], x, 2 + LINE_HEIGHT, INK.muted),
    ];
    let bottom = source ? 2 + 2 * LANE_HEIGHT + STRIP_GAP : 2;
    const drawn = strips.map((strip) => {
      const [top, { content, height }] = [bottom, stripDrawing(strip, x, width, isStretched)];
      bottom += height;
      // Moved as a whole, so that a filter by system does not lay out every word again.
      return (
        <g key={strip.system.name} transform={`translate(0 ${top})`}>
          {content}
        </g>
      );
    });
    const box = { left: LEFT, right: width - margin, top: 0, bottom };
    const { content, height } = levelAxis({ title, range: [start / unit, end / unit], isWhole: inTokens }, box, width);
    return { width, height, content: [content, source, drawn] };
  };
  return { draw, caption: "Each word stands at the moment that it was complete, and speech where it would sound." };
}
