/** One metric in each language and group, to see where a system falls behind. */
import { BLANK } from "../../src/cells.ts";
import { narrowed } from "../../src/narrowed.ts";
import { own } from "../../src/numbers.ts";
import type { Cell } from "../../src/score-table.ts";
import { scoreCells } from "../../src/tabulate.ts";
import { Link } from "../address.tsx";
import { Fold, useMetric } from "../controls.tsx";
import { NEW_SAMPLES, type ScopeChoice } from "../filters.tsx";
import { Card, Name, Scroller } from "../layout.tsx";
import { bestFirst } from "../view/plotted.ts";
import type { RunView } from "../view/run-view.ts";
import { ScoreCell } from "./cell.tsx";

/** More are folded away. */
const MOST_OPEN = 20;

const PARTIAL = "*";

function BreakdownTable({ view, choices }: { view: RunView; choices: readonly ScopeChoice[] }) {
  const { value: metric, menu } = useMetric("breakdown", "Metric", view.metrics);
  const systems = bestFirst(metric).map((at) => view.systems[at]!);
  const names = systems.map(({ name }) => name);
  const frame = { ...view.data.frame, metrics: { [metric.id]: view.data.frame.metrics[metric.id]! } };
  const rows = choices.map(({ scope, text, changes }) => {
    const result = narrowed(frame, scope, names);
    const cells = scoreCells(result, metric.id, result.systems, metric.decimals);
    function cellOf(name: string): Cell {
      const at = result.systems.findIndex((system) => system.name === name);
      const { value, asides, ranked, best } = cells[at] ?? BLANK;
      const score = own(result.systems[at]?.scores, metric.id);
      const isPartial = typeof score?.value === "number" && Object.keys(score.skipped).length > 0;
      // Many columns have room for the rank alone.
      const below = systems.length === 1 ? asides : ranked ? asides.slice(-1) : [];
      return { value: isPartial ? `${value}${PARTIAL}` : value, asides: below, best, significant: false, notes: [] };
    }
    return { scope, text, changes, cells: names.map(cellOf) };
  });
  return (
    <>
      {menu}
      <Scroller label={`${metric.label} by language and group`}>
        <table class="by-system breakdown">
          <thead>
            <tr>
              <th scope="col">{metric.title}</th>
              {systems.map((system) => (
                <th scope="col">
                  <Name system={system} isShort />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ scope, text, changes, cells }) => (
              <tr>
                <th scope="row">
                  <Link to={{ ...NEW_SAMPLES, ...changes, at: "verdict" }}>
                    <bdi>{text}</bdi>
                  </Link>{" "}
                  <span class="aside">n={scope.sampleCount}</span>
                </th>
                {cells.map((cell) => (
                  <ScoreCell cell={cell} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="muted">
        A row's name shows all of the page for it.
        {rows.some(({ cells }) => cells.some(({ value }) => value.endsWith(PARTIAL))) &&
          ` ${PARTIAL}: samples were skipped; its table there says how many.`}
      </p>
    </>
  );
}

export function Breakdown({ view, choices }: { view: RunView; choices: readonly ScopeChoice[] }) {
  const table = () => <BreakdownTable view={view} choices={choices} />;
  return (
    <Card title="By language and group">
      {choices.length > MOST_OPEN ? <Fold name="groups" summary={`All ${choices.length}`} content={table} /> : table()}
    </Card>
  );
}
