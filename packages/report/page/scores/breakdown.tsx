/** Scores in each language and group, to see where a system falls behind. */
import { BLANK } from "../../src/cells.ts";
import { narrowed } from "../../src/narrowed.ts";
import { own } from "../../src/numbers.ts";
import type { PageScope } from "../../src/page-types.ts";
import type { Frame } from "../../src/scopes.ts";
import { type Cell, splitAsides } from "../../src/score-table.ts";
import { scoreCells } from "../../src/tabulate.ts";
import { Link } from "../address.tsx";
import { Fold, useMetric } from "../controls.tsx";
import { NEW_SAMPLES, type ScopeChoice } from "../filters.tsx";
import { Card, Name, Scroller } from "../layout.tsx";
import { bestFirst, type PlottedMetric } from "../view/plotted.ts";
import type { RunView } from "../view/run-view.ts";
import { ScoreCell } from "./cell.tsx";

/** More are folded away. */
const MOST_OPEN = 20;

const PARTIAL = "*";

/** A cell for each of `names`. Many columns have room for the rank alone, and none for notes. */
function cellsIn(frame: Frame, scope: PageScope, { id, decimals }: PlottedMetric, names: readonly string[]): Cell[] {
  const result = narrowed({ ...frame, metrics: { [id]: frame.metrics[id]! } }, scope, names);
  const cells = scoreCells(result, id, result.systems, decimals);
  return names.map((name) => {
    const at = result.systems.findIndex((system) => system.name === name);
    const cell = cells[at] ?? BLANK;
    const { value, best } = cell;
    const score = own(result.systems[at]?.scores, id);
    const isPartial = typeof score?.value === "number" && Object.keys(score.skipped).length > 0;
    const below = names.length === 1 ? cell.asides : splitAsides(cell).beside;
    return { value: isPartial ? value + PARTIAL : value, asides: below, best, significant: false, notes: [] };
  });
}

type BreakdownProps = { view: RunView; choices: readonly ScopeChoice[] };

/** The columns are the systems under one metric, or the metrics of a lone system. */
function BreakdownTable({ view, choices }: BreakdownProps) {
  const isLone = view.systems.length === 1;
  const { value: chosen, menu } = useMetric("breakdown", "Metric", view.metrics);
  const metrics = isLone ? view.metrics : [chosen];
  const systems = bestFirst(chosen).map((at) => view.systems[at]!);
  const names = systems.map(({ name }) => name);
  const heads = isLone ? metrics.map(({ title }) => title) : systems.map((system) => <Name system={system} isShort />);
  const rows = choices.map((choice) => ({
    ...choice,
    cells: metrics.flatMap((metric) => cellsIn(view.data.frame, choice.scope, metric, names)),
  }));
  const hasPartial = rows.some(({ cells }) => cells.some(({ value }) => value.endsWith(PARTIAL)));
  return (
    <>
      {!isLone && menu}
      <Scroller label="Scores by language and group">
        <table class="by-system breakdown">
          <thead>
            <tr>
              {[isLone ? "Samples" : chosen.title, ...heads].map((head) => (
                <th scope="col">{head}</th>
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
        A row's name filters the page by it.
        {hasPartial && ` ${PARTIAL}: samples were skipped; its table there says how many.`}
      </p>
    </>
  );
}

export function Breakdown({ view, choices }: BreakdownProps) {
  const table = () => <BreakdownTable view={view} choices={choices} />;
  return (
    <Card title="By language and group">
      {choices.length > MOST_OPEN ? <Fold name="groups" summary={`All ${choices.length}`} content={table} /> : table()}
    </Card>
  );
}
