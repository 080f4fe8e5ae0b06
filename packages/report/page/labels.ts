import type { PlottedMetric } from "../src/plotted.ts";
import { oneLine } from "../src/terminal-text.ts";
import { el } from "./dom.ts";
import { type ShownSystem, systemColor } from "./drawings/ink.ts";

export const metricOptions = (some: readonly PlottedMetric[]) => some.map((metric) => [metric.title, metric] as const);

/** A name with the colour that it has in the charts, if it is a system's. */
export function nameTag(systems: readonly ShownSystem[], name: string): HTMLElement {
  const system = systems.find((each) => each.name === name);
  const color = system && `light-dark(${systemColor(system, "light")}, ${systemColor(system, "dark")})`;
  const dot = color && el("span", { class: "dot", style: `background: ${color}` });
  return el("span", { class: "name" }, dot, el("bdi", {}, oneLine(name)));
}
