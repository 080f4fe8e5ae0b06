import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { LatencyInstance } from "./latency-instances.ts";

const [WIDTH, HEIGHT] = [1000, 600];
const AREA = { left: 70, right: 900, top: 50, bottom: 540 };
/** More labels than this would overlap. */
const MOST_LABELS = 60;

/** XML has no way at all to write most control characters. */
const escaped = (text: string) => text.replace(/\p{Cc}/gu, " ").replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Round whole numbers from 0 to `end`, ten at the most. */
function ticksTo(end: number): number[] {
  const power = 10 ** Math.floor(Math.log10(end / 10));
  const step = Math.max(1, [1, 2, 5, 10].map((factor) => factor * power).find((size) => end / size <= 10)!);
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, i) => i * step);
}

function labelsOf({ prediction, delays, durations }: LatencyInstance): string[] {
  if (durations.length > 0) return durations.map((ms) => `${Math.round(ms)} ms`);
  const words = prediction.split(/\s+/).filter(Boolean);
  return words.length === delays.length ? words : [...words.join("")];
}

/** A staircase of the units emitted against the source heard, with each unit labelled at its own time. */
function plotOf(instance: LatencyInstance): string {
  const { id, delays, sourceLength = 1 } = instance;
  const { left, right, top, bottom } = AREA;
  const x = (ms: number) => (left + ((right - left) * ms) / sourceLength).toFixed(1);
  const y = (count: number) => (bottom - ((bottom - top) * count) / delays.length).toFixed(1);
  const text = (place: string, content: string) => `<text ${place}>${escaped(content)}</text>`;
  const [times, counts] = [ticksTo(sourceLength), ticksTo(delays.length)];
  const grid = [...times.map((ms) => `M${x(ms)} ${top}V${bottom}`), ...counts.map((n) => `M${left} ${y(n)}H${right}`)];
  const stairs = delays.map((ms, i) => `H${x(ms)}V${y(i + 1)}`);
  const labels = delays.length > MOST_LABELS ? [] : labelsOf(instance);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" font-family="sans-serif" font-size="13">`,
    `<rect width="100%" height="100%" fill="white"/>`,
    `<path d="${grid.join("")}" stroke="#ddd"/>`,
    `<path d="M${left} ${bottom}${stairs.join("")}" fill="none" stroke="#0072b2" stroke-width="2"/>`,
    ...delays.map((ms, i) => `<circle cx="${x(ms)}" cy="${y(i + 1)}" r="3.5" fill="#0072b2"/>`),
    ...delays.slice(0, labels.length).map((ms, i) => text(`x="${x(ms)}" y="${y(i + 1)}" dx="7" dy="14"`, labels[i]!)),
    ...times.map((ms) => text(`x="${x(ms)}" y="${bottom + 20}" text-anchor="middle"`, `${ms / 1000}`)),
    ...counts.map((count) => text(`x="${left - 8}" y="${y(count)}" dy="4" text-anchor="end"`, `${count}`)),
    text(`x="${(left + right) / 2}" y="${HEIGHT - 15}" text-anchor="middle"`, "Source heard (s)"),
    text(`transform="translate(22 ${(top + bottom) / 2}) rotate(-90)" text-anchor="middle"`, "Units emitted"),
    text(`x="${left}" y="28" font-size="16"`, id),
    "</svg>\n",
  ].join("\n");
}

export async function writePlots(folder: string, instances: readonly LatencyInstance[]): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const earlier of await readdir(folder)) if (/^\d+\.svg$/.test(earlier)) await rm(join(folder, earlier));
  for (const instance of instances) {
    if (instance.delays.length > 0) await writeFile(join(folder, `${instance.index}.svg`), plotOf(instance));
  }
}
