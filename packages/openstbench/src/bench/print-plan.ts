import { counted, groupedBy } from "@openstbench/core/internal";
import type { SuitePlan } from "@openstbench/suite/internal";
import { describeNeed, modelNeedsOf } from "../cli/downloads.ts";
import { alignColumns, print } from "../cli/terminal.ts";
import type { ScorePlan } from "../score.ts";

type Load = { readonly samples: number; readonly minutes: number; readonly kept: number; readonly failed: number };

const loadOf = (dues: SuitePlan["dues"]): Load => ({
  samples: dues.reduce((sum, { jobs }) => sum + jobs.length, 0),
  minutes: dues.reduce((sum, { audioMs }) => sum + audioMs, 0) / 60_000,
  kept: dues.reduce((sum, { kept }) => sum + kept, 0),
  failed: dues.reduce((sum, { failed }) => sum + failed, 0),
});

function workOf({ suite, dues }: SuitePlan) {
  const bySystem = groupedBy(dues, ({ assignment }) => assignment.entrant.name);
  return suite.systems.map(({ name }) => {
    const own = bySystem.get(name) ?? [];
    const sets = own.map((due) => ({ name: due.assignment.set.name, ...loadOf([due]) }));
    const { change: changed, watched = [] } = own[0]?.assignment.entrant.version ?? {};
    return { name, changed, watched, ...loadOf(own), sets };
  });
}

const cellsOf = ({ samples, minutes, kept, failed }: Load) => [
  String(samples),
  minutes.toFixed(minutes > 0 && minutes < 1 ? 2 : 1),
  String(kept),
  failed > 0 ? `${failed} failed before` : "",
];

/** What `bench --dry-run` prints. */
export async function printSuitePlan(plan: SuitePlan, scorings: ReadonlyMap<string, ScorePlan>, asJson: boolean) {
  const sets = plan.sets.map(({ set: { name, samples } }) => ({
    name,
    samples: samples.length,
    metrics: scorings.get(name)?.selected.map(({ metric }) => metric.id) ?? [],
  }));
  const systems = workOf(plan);
  const models = await modelNeedsOf([...scorings.values()]);
  if (asJson) return print(`${JSON.stringify({ sets, systems, models }, null, 2)}\n`);

  const work = systems.flatMap(({ name, changed, sets: own, ...all }) => {
    const label = changed ? `${name} (changed: ${changed})` : name;
    const rows = own.map((load) => [load.name, ...cellsOf(load)]);
    const lines =
      rows.length === 0 ? [["nothing to run"]] : rows.length === 1 ? rows : [...rows, ["in all", ...cellsOf(all)]];
    return lines.map((line, index) => [index === 0 ? label : "", ...line]);
  });
  const watching = systems.filter(({ watched }) => watched.length > 0);
  const tables = [
    [
      ["SET", "SIZE", "METRICS"],
      ...sets.map((set) => [set.name, counted(set.samples, "sample"), set.metrics.join(", ") || "none"]),
    ],
    [["SYSTEM", "SET", "TO RUN", "MINUTES OF AUDIO", "KEPT"], ...work],
    ...(watching.length > 0
      ? [[["SYSTEM", "RUN AGAIN IF THESE CHANGE"], ...watching.map(({ name, watched }) => [name, watched.join(", ")])]]
      : []),
    [
      ["MODELS"],
      ...(models.length > 0 ? models.map(describeNeed) : ["none, and nothing to download"]).map((line) => [line]),
    ],
  ];
  print(tables.map(alignColumns).join("\n"));
}
