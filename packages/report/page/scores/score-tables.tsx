import { groupedBy } from "@openstbench/core/internal";
import {
  DIMENSION_NAMES,
  legendSentences,
  type MetricRow,
  type ScoreTable,
  type Tables,
} from "../../src/score-table.ts";
import { oneLine } from "../../src/terminal-text.ts";
import { useAddress } from "../address.tsx";
import { Fold } from "../controls.tsx";
import { Card, Name, Scroller } from "../layout.tsx";
import { bestFirst, type Plots, type PlottedMetric, usualOf } from "../view/plotted.ts";
import type { ShownSystem } from "../view/systems.ts";
import { MetricHead, ScoreCell } from "./cell.tsx";

/** As many as a wide screen, or a printed page, holds side by side. */
const MOST_COLUMNS = 8;

type Column = MetricRow & { readonly metric?: PlottedMetric };

/** Parts of about one size. */
function inParts<Item>(items: readonly Item[]): Item[][] {
  const size = Math.ceil(items.length / Math.ceil(items.length / MOST_COLUMNS));
  return [...groupedBy(items, (item) => Math.floor(items.indexOf(item) / size)).values()];
}

/** `name` is that of the sort in the address, which holds a metric's key, with a `-` before it for the worst first. */
type Sortable = { name: string; title: string; systems: readonly ShownSystem[]; columns: readonly Column[] };

function SystemRows({ name, title, systems, columns }: Sortable) {
  const { get, go } = useAddress();
  const metrics = columns.flatMap(({ metric }) => metric ?? []);
  const asked = metrics.find(({ key }) => [key, `-${key}`].includes(get(name)!));
  const sorted = asked ?? usualOf(metrics);
  const isWorstFirst = asked !== undefined && get(name) !== asked.key;
  const order = sorted ? bestFirst(sorted) : [...systems.keys()];
  // Those with no verdict stay last.
  if (isWorstFirst) order.unshift(...order.splice(0, sorted!.drawn.filter(Boolean).length).reverse());
  const clusterAt = (row: number) => sorted?.scores[order[row]!]?.rank?.cluster;

  const head = ({ info, metric }: Column) => {
    if (metric === undefined)
      return (
        <th scope="col">
          <MetricHead info={info} />
        </th>
      );
    const direction = (metric.better === "higher") === isWorstFirst ? "ascending" : "descending";
    const sort = () => go({ [name]: metric === sorted && !isWorstFirst ? `-${metric.key}` : metric.key });
    return (
      <th scope="col" aria-sort={metric === sorted ? direction : undefined}>
        <button type="button" class="plain" onClick={sort}>
          <MetricHead info={info} />
        </button>
      </th>
    );
  };
  return inParts(columns).map((part, number, { length }) => (
    <Scroller label={`Table: ${title}${length > 1 ? `, part ${number + 1}` : ""}`}>
      <table class="by-system">
        <thead>
          <tr>
            <th scope="col">{title}</th>
            {part.map(head)}
          </tr>
        </thead>
        <tbody>
          {order.map((at, row) => (
            <tr
              key={systems[at]!.name}
              class={row > 0 && clusterAt(row) !== clusterAt(row - 1) ? "next-cluster" : undefined}
            >
              <th scope="row">
                <Name system={systems[at]!} />
              </th>
              {part.map(({ cells }) => (
                <ScoreCell cell={cells[at]!} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  ));
}

/** A lone system has no order to sort by, and lists its metrics downwards. */
const MetricRows = ({ title, systems, columns }: Omit<Sortable, "name">) => (
  <Scroller label={`Table: ${title}`}>
    <table class="by-metric">
      <thead>
        <tr>
          <th scope="col">{title}</th>
          <th scope="col">
            <Name system={systems[0]!} />
          </th>
        </tr>
      </thead>
      <tbody>
        {columns.map(({ info, cells }) => (
          <tr>
            <th scope="row">
              <MetricHead info={info} />
            </th>
            <ScoreCell cell={cells[0]!} />
          </tr>
        ))}
      </tbody>
    </table>
  </Scroller>
);

/** `metrics` go with the table's rows, and make it sortable. */
function Table({ table, systems: all, metrics = [] }: { table: ScoreTable } & Partial<Plots> & Pick<Plots, "systems">) {
  const systems = table.names.map((name) => all.find((system) => system.name === name)!);
  const columns = table.rows.map((row, at): Column => ({ ...row, metric: metrics[at] }));
  const isSuite = table.kind === "aspects";
  const isOneTable = isSuite || (systems.length > 1 && columns.length <= MOST_COLUMNS);
  // On a phone only the first columns are in view, and the rows begin in the order of the first.
  const headlinesFirst = [...groupedBy(columns, ({ info }) => info.dimension).values()].flatMap((some) =>
    some.toSorted((a, b) => Number(!a.metric?.isHeadline) - Number(!b.metric?.isHeadline)),
  );
  const parts = [...groupedBy(headlinesFirst, ({ info }) => (isOneTable ? undefined : info.dimension))].map(
    ([dimension, some]) => {
      const title = dimension ? DIMENSION_NAMES[dimension] : systems.length > 1 ? "System" : "Aspect";
      if (systems.length === 1) return <MetricRows title={title} systems={systems} columns={some} />;
      const name = isSuite ? "suite.sort" : dimension ? `sort.${dimension}` : "sort";
      return <SystemRows name={name} title={title} systems={systems} columns={some} />;
    },
  );
  return (
    <>
      <div class={systems.length === 1 ? "tables lone" : "tables"}>{parts}</div>
      {table.remarks.length > 0 && <p>{oneLine(table.remarks.join(" "))}</p>}
    </>
  );
}

export function ScoreTables({ tables: { tables, notes, legend }, plots }: { tables: Tables; plots: Plots }) {
  const [overall, ...differences] = tables;
  if (overall === undefined) return <p>No scores.</p>;
  const sorting = plots.systems.length > 1 && "A column's head sorts by it.";
  const lines = legend.rank && "Heavy lines part the clusters of that column.";
  return (
    <Card>
      <Table table={overall} {...plots} />
      <p class="muted">{[...legendSentences(legend).map(oneLine), sorting, lines].filter(Boolean).join(" ")}</p>
      {differences.map((table) => (
        <Fold
          name="differences"
          summary={oneLine(table.title)}
          content={() => <Table table={table} systems={plots.systems} />}
        />
      ))}
      {notes.length > 0 && (
        <ol class="notes">
          {notes.map((note) => (
            <li>{oneLine(note)}</li>
          ))}
        </ol>
      )}
    </Card>
  );
}
