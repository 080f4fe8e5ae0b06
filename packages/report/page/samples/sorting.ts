/** The menus that choose the order of the samples, and whose outputs are shown. */
import { signOf } from "@openstbench/core/internal";
import { useMemo } from "preact/hooks";
import { own, signed } from "../../src/numbers.ts";
import { type SampleOrder, type Side, STANDING } from "../../src/sample-order.ts";
import { metricOptions, type Option, useChoice } from "../controls.tsx";
import { NEW_SAMPLES as resets } from "../filters.tsx";
import { hasSampleScores, type PlottedMetric } from "../view/plotted.ts";
import type { RunSystem, RunView } from "../view/run-view.ts";
import type { Placed } from "./ordering.ts";

export function useSorting({ systems, metrics }: RunView) {
  const key = useChoice<PlottedMetric | "standing" | "input">(
    "by",
    "Sort by",
    [
      ["rank", "All metrics (mean rank)", "standing"],
      ...metricOptions(metrics.filter(hasSampleScores)),
      ["input", "Input order", "input"],
    ],
    { resets },
  );
  const optionsOf = (none: string, some: readonly RunSystem[]): Option<RunSystem | undefined>[] => [
    ["", none, undefined],
    ...(systems.length > 1 ? some.map((it) => [it.name, it.short, it] as const) : []),
  ];
  const { value: system, menu: systemMenu } = useChoice("of", "System", optionsOf("All", systems), { resets });
  const rivals = systems.filter((it) => it !== system);
  const gap = useChoice("gap", "Gap to", optionsOf("None", rivals), { resets, isDisabled: !system });
  const ends = [
    ["worst", "Worst first", true],
    ["best", "Best first", false],
  ] as const;
  const end = useChoice("order", "Order", ends, { resets, isDisabled: key.value === "input" });
  const [rival, isWorstFirst] = [system && gap.value, end.value];
  const sortedBy = typeof key.value === "object" ? key.value : undefined;
  const order = useMemo((): SampleOrder | undefined => {
    const sides: Side[] = [system?.place ?? "mean", rival?.place ?? "nothing"];
    const [plus, minus] = isWorstFirst ? sides : sides.reverse();
    return key.value === "input" ? undefined : { key: sortedBy?.id ?? STANDING, plus: plus!, minus: minus! };
  }, [key.value, system, rival, isWorstFirst]);
  const shown = useMemo(() => (system ? [system, ...(rival ? [rival] : [])] : systems), [systems, system, rival]);
  /** The system's own score less its rival's. */
  function remarkOn({ sample, value }: Placed): string | undefined {
    if (!rival || value === undefined) return undefined;
    const lacking = shown.find(({ place }) => own(sample.standIns?.[place], order!.key) !== undefined);
    if (lacking) return `No score for ${lacking.short}`;
    const gap = value * (isWorstFirst ? 1 : -1) * (sortedBy ? signOf(sortedBy) : 1);
    return `${sortedBy?.label ?? "Rank"} gap ${signed(gap, sortedBy?.decimals ?? 2)}`;
  }
  return { order, shown, sortedBy, remarkOn, menus: [key.menu, systemMenu, gap.menu, end.menu] };
}
