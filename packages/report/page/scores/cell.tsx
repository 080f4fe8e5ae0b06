import { type Cell, heading, type MetricLabel, splitAsides } from "../../src/score-table.ts";
import { oneLine } from "../../src/terminal-text.ts";

/** The rank stands beside the score, and the interval below, to keep many columns narrow. */
export function ScoreCell({ cell }: { cell: Cell }) {
  const { value, best, significant, notes } = cell;
  const { beside, below } = splitAsides(cell);
  const Value = best ? "strong" : "span";
  return (
    <td class={best ? "best" : undefined}>
      <Value>
        {value}
        {significant && "†"}
      </Value>
      {beside.map((rank) => [" ", <span class="rank">{rank}</span>])}
      {notes.length > 0 && <sup class="aside"> {notes.join(",")}</sup>}
      {below.map((aside) => [" ", <span class="aside below">{aside}</span>])}
    </td>
  );
}

export const MetricHead = ({ info }: { info: MetricLabel }) =>
  info.aspect === undefined ? (
    <span>{oneLine(heading(info))}</span>
  ) : (
    <span>
      {info.aspect} <small>{oneLine(heading(info))}</small>
    </span>
  );
