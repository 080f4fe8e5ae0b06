/** Drawings of one metric, with a row per system, the best first. */
import type { ComponentChildren } from "preact";
import { fixed, quantile } from "../../src/numbers.ts";
import { bestFirst, hasInterval, type PlottedMetric } from "../view/plotted.ts";
import type { ShownSystem } from "../view/systems.ts";
import { levelAxis, rangeOver } from "./axes.tsx";
import { naming, verdictCaveat } from "./caveats.ts";
import { INK, systemColor } from "./ink.ts";
import { type Drawing, dots, errorBar, type Figure, label, labelLines, mark, px, stroked } from "./parts.tsx";
import { LINE_HEIGHT, largest, textWidth, wrapped } from "./text-room.ts";

const BOX_HEIGHT = 18;

/** Names that would leave less than this of a wide chart, or 60 % of a narrow one, stand above their rows. */
const LEAST_ROOM_BESIDE_NAMES = 250;

type Row = {
  readonly system: ShownSystem;
  readonly values: readonly number[];
  /** Stands at the row's right end. */
  readonly figure?: string;
  draw(x: (value: number) => number, y: number): ComponentChildren;
};

function rowsDrawing(rows: readonly Row[], title: string, room: number, width: number): Drawing {
  const nameWidth = largest(rows.map(({ system }) => textWidth(system.label))) + 14;
  const isBeside = width - nameWidth >= Math.min(LEAST_ROOM_BESIDE_NAMES, 0.6 * width);
  const right = width - largest(rows.map(({ figure = "" }) => textWidth(figure))) - 14;
  const laneHeight = isBeside ? (rows.length > 4 ? 28 : 40) : BOX_HEIGHT + 6;
  let bottom = 4;
  const placed = rows.map((row) => {
    const [top, names] = [bottom, isBeside ? [] : wrapped(row.system.label, width - 12)];
    bottom += names.length * LINE_HEIGHT + laneHeight;
    return { ...row, top, names, y: bottom - laneHeight / 2 - (isBeside ? 0 : 2) };
  });
  const range = rangeOver(
    rows.flatMap(({ values }) => values),
    room,
  );
  const box = { left: isBeside ? nameWidth + 2 : 8, right, top: 4, bottom };
  const { x, content, height } = levelAxis({ title, range }, box, width);
  const drawn = placed.map(({ system, figure, draw, top, names, y }) => [
    isBeside && label(system.label, [nameWidth - 10, y - LINE_HEIGHT / 2], { anchor: "end" }),
    !isBeside && stroked(`M8 ${top}H${width}`, INK.rule, { width: 1 }),
    labelLines(names, [10, top + 1]),
    draw(x, y),
    figure && label(figure, [width - 2, y - LINE_HEIGHT / 2], { anchor: "end" }),
  ]);
  return { height, content: [content, drawn] };
}

export function intervalsFigure(systems: readonly ShownSystem[], metric: PlottedMetric): Figure {
  const rows = bestFirst(metric).flatMap((at): Row[] => {
    const [system, score] = [systems[at]!, metric.drawn[at]];
    if (score === undefined) return [];
    const [low, high] = score.interval ?? [score.value, score.value];
    const draw: Row["draw"] = (x, y) => [
      stroked(errorBar([x(low), y], [x(high), y]), systemColor(system)),
      mark(system, [x(score.value), y]),
    ];
    return [{ system, values: [low, score.value, high], figure: fixed(score.value, metric.decimals), draw }];
  });
  const caption = hasInterval(metric)
    ? "Scores with their 95 % intervals. Two systems can differ although their intervals overlap: the paired test says."
    : "Scores, for which there are no intervals.";
  return {
    draw: (width) => rowsDrawing(rows, metric.title, 0.03, width),
    caption: caption + verdictCaveat(systems, [metric]),
  };
}

function boxPlot(sorted: readonly number[], color: string): Row["draw"] {
  // Steps of the golden ratio spread the dots evenly, and alike on every drawing.
  const jitter = (index: number) => (((0.5 + index * 0.618034) % 1) - 0.5) * (BOX_HEIGHT - 5);
  return (x, y) => {
    const [p5, p25, median, p75, p95] = [0.05, 0.25, 0.5, 0.75, 0.95].map((share) => px(x(quantile(sorted, share))));
    const [top, bottom] = [y - BOX_HEIGHT / 2, y + BOX_HEIGHT / 2];
    return [
      dots(
        sorted.map((value, index) => [x(value), y + jitter(index)]),
        color,
        sorted.length < 30 ? 0.7 : 0.3,
      ),
      stroked(`M${p5} ${y}H${p25}M${p75} ${y}H${p95}M${p25} ${top}H${p75}V${bottom}H${p25}Z`, color),
      stroked(`M${median} ${top}V${bottom}`, INK.text, { width: 2 }),
    ];
  };
}

export function distributionFigure(systems: readonly ShownSystem[], metric: PlottedMetric): Figure {
  const rows = bestFirst(metric).flatMap((at): Row[] => {
    const [system, values, score] = [systems[at]!, metric.sampleScores[at]!, metric.scores[at]];
    const skipped = Object.values(score?.skipped ?? {}).reduce((sum, count) => sum + count, 0);
    const figure = skipped > 0 ? `${score!.scored} of ${score!.scored + skipped}` : undefined;
    return values.length > 0 ? [{ system, values, figure, draw: boxPlot(values, systemColor(system)) }] : [];
  });
  const partial = rows.flatMap(({ system, figure }) => (figure ? system : []));
  return {
    draw: (width) => rowsDrawing(rows, metric.title, 0, width),
    caption:
      "Boxes hold the middle half of the samples, with the median; lines reach the 5th and 95th percentiles. " +
      "Dots are samples or, where those are many, even quantiles of them." +
      naming("Only scored samples are drawn, as many as a row says, which can flatter", partial),
  };
}
