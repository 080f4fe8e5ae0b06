import type { SpeechOutput, TextOutput, Trace } from "@openstbench/core";
import { sharedBy, shiftedBy, unionOf } from "@openstbench/core/internal";
import { oneLine } from "../src/terminal-text.ts";
import { INKS, type ShownSystem, systemColor, type Theme } from "./drawings/ink.ts";
import { type Draw, line, type Shape, shapes, text, textWidth, valueAxis } from "./drawings/parts.ts";
import { tokensOf } from "./words.ts";

export type SystemTrace = { readonly system: ShownSystem; readonly trace: Trace };

type TimedText = { text: string; time: number };
type Stretch = readonly [start: number, end: number];

/** One system's strip: what it wrote, or when it spoke. */
type Strip = { readonly system: ShownSystem; readonly labels: TimedText[]; readonly speech: Stretch[] };

const LANE_HEIGHT = 17;
const STRIP_GAP = 12;
const LABEL_WIDTH = 130;
const LEFT = 8;
const BOLD = { fontWeight: "bold" } as const;

/** Time runs from left to right. The mark keeps a full stop at the end of a word that does not. */
const withOwnDirection = (text: string) => (/[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(text) ? `${text}\u200f` : text);

/** A word has the time of the last piece that touched it. Words of one time share a label while it stays short. */
function labelsOf({ texts }: TextOutput, times: readonly number[]): TimedText[] {
  const timeOfCharacter: number[] = [];
  texts.forEach((text, piece) => {
    if (text === "" && timeOfCharacter.length > 0) timeOfCharacter[timeOfCharacter.length - 1] = times[piece]!;
    for (let unit = 0; unit < text.length; unit++) timeOfCharacter.push(times[piece]!);
  });
  const labels: TimedText[] = [];
  for (const { text, index, isWord } of tokensOf(texts.join(""))) {
    const time = timeOfCharacter[index + text.length - 1]!;
    const last = labels.at(-1);
    const joins = last?.time === time && (!isWord || textWidth(last.text + text) < LABEL_WIDTH);
    if (last && (joins || text.trim() === "")) last.text += text;
    else labels.push({ text, time });
  }
  return labels.map(({ text, time }) => ({ text: withOwnDirection(oneLine(text.trim())), time }));
}

/** A piece plays from its own time, or from the end of the one before. */
function playback({ durationsMs }: SpeechOutput, timesMs: readonly number[]): Stretch[] {
  let endMs = -Infinity;
  return durationsMs.map((durationMs, piece) => {
    const startMs = Math.max(endMs, timesMs[piece]!);
    endMs = startMs + durationMs;
    return [startMs, endMs];
  });
}

/** When there is sound. Silence that was sent is left out, where scoring found it. */
function soundsOf(output: SpeechOutput, timesMs: readonly number[]): Stretch[] {
  const played = playback(output, timesMs);
  if (output.heard === undefined) return played;
  const { soundsMs } = output.heard;
  const pieces = playback(output, output.delays);
  const sounds = pieces.flatMap((piece, i) => shiftedBy(sharedBy(soundsMs, [piece]), played[i]![0] - piece[0]));
  // Without the margin, rounding would keep neighbouring pieces apart.
  return unionOf(sounds.map(([startMs, endMs]) => [startMs, endMs + 0.01]));
}

/** A label goes under the one before it if they would touch, so that reading order is kept. */
function lanesOf(labels: readonly TimedText[], pixelsPerUnit: number): number[] {
  const laneEnds: number[] = [];
  let previous = { lane: -1, time: Number.NaN };
  return labels.map(({ text, time }) => {
    const left = time * pixelsPerUnit;
    let lane = time === previous.time ? previous.lane + 1 : 0;
    while ((laneEnds[lane] ?? -Infinity) > left) lane++;
    laneEnds[lane] = left + textWidth(text) + 9;
    previous = { lane, time };
    return lane;
  });
}

function bar(left: number, right: number, y: number, fill: string): Shape {
  return {
    type: "rect",
    shape: { x: left, y, width: Math.max(1, right - left - 1), height: 10, r: 2 },
    style: { fill },
  };
}

function stripShapes(strip: Strip, lanes: readonly number[], top: number, x: (time: number) => number, theme: Theme) {
  const color = systemColor(strip.system, theme);
  const first = top + LANE_HEIGHT;
  return [
    text(strip.system.label, [LEFT + 3, top], color, BOLD),
    ...strip.speech.map(([start, end]) => bar(x(start), x(end), first, color)),
    ...strip.labels.flatMap((label, index) => {
      const [left, y] = [x(label.time), first + lanes[index]! * LANE_HEIGHT];
      return [line([left, y - 2], [left, y + 13], color, 2), text(label.text, [left + 4, y], INKS[theme].text)];
    }),
  ];
}

const largest = (values: readonly number[]) => values.reduce((most, value) => Math.max(most, value), 0);

/** `withComputation` needs `elapsedMs` in every trace. Otherwise times are the source that had been handed over. */
export function timelineDrawing(traces: readonly SystemTrace[], withComputation: boolean): Draw {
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
  const axisName = inTokens ? "Source tokens read" : withComputation ? "Seconds, with computation" : "Seconds";

  return (theme, offeredWidth) => {
    const widths = strips.map(({ labels }) => labels.map((label) => textWidth(label.text) + 9));
    const right = Math.max(16, largest(widths.flat()));
    // A long talk gets a longer axis, and scrolls, before its words pile up.
    const needed = largest(widths.map((each) => each.reduce((sum, width) => sum + width, 0))) / 2;
    const width = Math.max(offeredWidth, Math.round(LEFT + needed + right));
    const lanes = strips.map(({ labels }) => lanesOf(labels, (width - LEFT - right) / (end - start)));
    const tops = [sourceEnd === undefined ? 4 : 4 + 2 * LANE_HEIGHT + STRIP_GAP / 2];
    for (const each of lanes) tops.push(tops.at(-1)! + (largest(each) + 2) * LANE_HEIGHT + STRIP_GAP / 2);

    const series = shapes([[0, 0]], (at) => {
      const x = (time: number) => at([time / unit, 0])[0];
      const { muted } = INKS[theme];
      const source =
        sourceEnd === undefined
          ? []
          : [text("Source", [LEFT + 3, 4], muted, BOLD), bar(x(0), x(sourceEnd), 4 + LANE_HEIGHT, muted)];
      return [
        ...source,
        ...strips.flatMap((strip, index) => stripShapes(strip, lanes[index]!, tops[index]!, x, theme)),
      ];
    });
    const axis = valueAxis(axisName, theme);
    const axisLabel = { ...axis.axisLabel, showMinLabel: start === 0, showMaxLabel: false };
    const range = {
      min: start / unit,
      max: end / unit,
      splitNumber: Math.round(width / 110),
      minInterval: inTokens ? 1 : 0,
    };
    return {
      width,
      height: tops.at(-1)! + 44,
      option: {
        grid: { left: LEFT, right, top: 0, bottom: 44, outerBoundsMode: "none" },
        xAxis: { ...axis, ...range, axisLabel, nameGap: 25, nameTextStyle: { color: INKS[theme].muted } },
        yAxis: { type: "value", show: false, min: 0, max: 1 },
        series: [series],
      },
    };
  };
}
