/** Sorts the samples that the page holds, and tells how far that order is the whole run's. */
import { signOf } from "@openstbench/core/internal";
import { mean, own } from "../../src/numbers.ts";
import type { PageSample } from "../../src/page-types.ts";
import { floorPlace, type SampleOrder, type Side, STANDING } from "../../src/sample-order.ts";
import type { RunView } from "../view/run-view.ts";

export type Placed = { readonly sample: PageSample; readonly value: number | undefined };

/** Samples without a value come last. The mean is that of the systems shown. */
export function inOrder({ data, systems, samples }: RunView, { key, plus, minus }: SampleOrder): Placed[] {
  const sign = key === STANDING ? 1 : signOf(data.frame.metrics[key]!);
  function meritOf(sample: PageSample, side: Side): number | undefined {
    if (side === "nothing") return 0;
    if (side === "mean")
      return mean(systems.map(({ place }) => meritOf(sample, place)).filter((it) => it !== undefined));
    const ownScore = key === STANDING ? sample.outputs[side]?.standing : own(sample.outputs[side]?.scores, key);
    const score = ownScore ?? own(sample.standIns?.[side], key);
    return typeof score === "number" ? sign * score : undefined;
  }
  const placed = samples.map((sample) => {
    const [first, second] = [meritOf(sample, plus), meritOf(sample, minus)];
    return { sample, value: first === undefined || second === undefined ? undefined : first - second };
  });
  return placed.sort((a, b) => (a.value ?? Number.MAX_VALUE) - (b.value ?? Number.MAX_VALUE));
}

/** The page's scores are rounded, so equal values can differ by this share of their size. */
const ROUNDING = 1e-6;

/** How many of the first samples no sample that was left out could come before. */
export function certainCount({ data, scope, systems }: RunView, placed: readonly Placed[], order: SampleOrder): number {
  const systemCount = data.frame.names.length;
  // The mean of some systems is no lower than the lowest of them.
  const isOfSome = systems.length < systemCount && [order.plus, order.minus].includes("mean");
  const standIn = (side: Side, place: number) => (side === "mean" ? place : side);
  const orders = isOfSome
    ? systems.map(({ place }) => ({ plus: standIn(order.plus, place), minus: standIn(order.minus, place) }))
    : [order];
  const floors = Object.entries(data.floors)
    .filter(([language]) => (scope.language ?? language) === language)
    .flatMap(([, byKey]) => orders.flatMap((sides) => own(byKey, order.key)![floorPlace(sides, systemCount)] ?? []));
  const floor = Math.min(...floors);
  return placed.filter(({ value }) => value !== undefined && value <= floor + ROUNDING * Math.abs(floor)).length;
}
