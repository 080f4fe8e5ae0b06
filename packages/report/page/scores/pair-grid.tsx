/** Every system against every other, by one metric. */
import { fixed, NO_VALUE, pText, signed } from "../../src/numbers.ts";
import type { Duel } from "../../src/pairs.ts";
import { oneLine } from "../../src/terminal-text.ts";
import { useMetric } from "../controls.tsx";
import { Card, Mark, Name, Scroller } from "../layout.tsx";
import { fieldOf } from "../view/lead.ts";
import type { Plots } from "../view/plotted.ts";

const SIGNS = { wins: "▲", loses: "▼", level: "" };

/** With more, the columns are headed by the rows' numbers. */
const MOST_NAMED_COLUMNS = 4;

function DuelCell({ duel, decimals }: { duel: Duel | undefined; decimals: number }) {
  if (duel === undefined) return <td>{NO_VALUE}</td>;
  const { difference, interval, p, outcome, isByForfeit } = duel;
  const title = interval && `95 % interval: ${interval.map((end) => fixed(end, decimals)).join(" to ")}`;
  return (
    <td class={outcome} title={title}>
      {signed(difference, decimals)}
      {outcome !== "level" && (
        <span class="sign" role="img" aria-label={outcome}>
          {SIGNS[outcome]}
        </span>
      )}{" "}
      <span class="aside below">{isByForfeit ? "forfeit" : typeof p === "number" ? pText(p) : "no test"}</span>
    </td>
  );
}

const withPairs = ({ metrics }: Plots) => metrics.filter((metric) => fieldOf(metric).contenders.length > 1);

export const hasPairs = (plots: Plots) => withPairs(plots).length > 0;

export function PairGrid({ plots, name = "pairs" }: { plots: Plots; name?: string }) {
  const { value: metric, menu } = useMetric(name, "Metric", withPairs(plots));
  // A difference on the samples that a system chose to answer is the very number that misleads.
  const { isRanked, contenders, unranked } = fieldOf(metric);
  const shown = contenders.map((at) => plots.systems[at]!);
  const duels = shown.map((own) => shown.map((other) => metric.duelOf(own.name, other.name)));
  const isNumbered = shown.length > MOST_NAMED_COLUMNS;
  const untested = [...new Set(duels.flat().flatMap((duel) => (typeof duel?.p === "string" ? oneLine(duel.p) : [])))];
  const lacksPairs = duels.some((row, own) => row.some((duel, other) => !duel && own !== other));
  const sentences = [
    "The row's score less the column's, on the samples that count for both.",
    isRanked && "▲ ▼: the row wins or loses, as the ranks count it.",
    duels.flat().some((duel) => duel?.isByForfeit) &&
      "Forfeit: whatever the test, the worse of two loses if it leaves over 5 % more samples empty.",
    metric.isHolm && "Holm's correction is over all pairs here, and for † over the tests against the baseline.",
    untested.length > 0 && `No test: ${untested.join("; ")}.`,
    lacksPairs && `${NO_VALUE}: the run holds no comparison of the two.`,
    unranked.length > 0 && `Not ranked, and left out: ${unranked.map((at) => plots.systems[at]!.label).join(", ")}.`,
  ];
  return (
    <Card>
      <div class="heading">
        <h3>All pairs</h3>
        {menu}
      </div>
      <Scroller label={`All pairs by ${metric.label}`}>
        <table class="by-system pairs">
          <thead>
            <tr>
              <th scope="col">{metric.title}</th>
              {shown.map((system, place) => (
                <th scope="col" aria-label={system.label} title={system.label}>
                  {isNumbered ? [<Mark system={system} />, ` ${place + 1}`] : <Name system={system} isShort />}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((system, row) => (
              <tr key={system.name}>
                <th scope="row">
                  <span class="numbered">
                    {isNumbered && <span class="number">{row + 1}</span>}
                    <Name system={system} />
                  </span>
                </th>
                {duels[row]!.map((duel, column) =>
                  row === column ? <td /> : <DuelCell duel={duel} decimals={metric.decimals} />,
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="muted">{sentences.filter(Boolean).join(" ")}</p>
    </Card>
  );
}
