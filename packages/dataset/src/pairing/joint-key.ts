// Pairs two inputs of one size by columns whose values repeat: a `doc_id`, a recording and an offset, the sources.
import { groupedBy } from "@openstbench/core/internal";
import { plainName } from "../columns/names.ts";
import { about, type Key, type Shared } from "./keys.ts";
import type { Matches, Names } from "./match-ids.ts";

/** The first of a value goes with the other side's first, and so on. `undefined` unless both have the same values. */
function matchRepeats(wanted: Names, offered: Names): Matches | undefined {
  const waiting = groupedBy([...offered.keys()].reverse(), (index) => offered[index]);
  const matches: number[] = [];
  for (const name of wanted) {
    const index = waiting.get(name)?.pop();
    if (index === undefined) return undefined;
    matches.push(index);
  }
  return matches;
}

const isGroup = ({ role }: Key) => role === "document" || role === "source-clip";

const isMostlyDistinct = ({ names }: Pick<Key, "names">) => new Set(names).size > Math.max(2, names.length / 2);

/** With `mustTellRows`, the columns together must tell most rows apart. */
export function matchByJointKey(
  wanted: readonly Key[],
  offered: readonly Key[],
  mustTellRows = false,
): Shared | undefined {
  // Two flags or labels may have the same values by chance, so those only refine what a better column has shown.
  const isEvidence = (own: Key, other: Key) => (isGroup(own) && isGroup(other)) || isMostlyDistinct(own);
  const pairs = offered.flatMap((other) => {
    const own = wanted.find(
      (it) =>
        it.names.length === other.names.length &&
        about(it).size > 0 &&
        it.names.includes(other.names[0]) &&
        !(about(it).isRowNumber() && about(other).isRowNumber()) &&
        (plainName(it.title) === plainName(other.title) || isEvidence(it, other)) &&
        matchRepeats(it.names, other.names),
    );
    return own ? [[own, other] as const] : [];
  });
  if (!pairs.some((pair) => isEvidence(...pair))) return undefined;
  const joined = (side: 0 | 1) =>
    pairs[0]![side].names.map((_, row) => pairs.map((pair) => pair[side].names[row]).join("\n"));
  const names = joined(0);
  if (mustTellRows && !isMostlyDistinct({ names })) return undefined;
  const matches = matchRepeats(names, joined(1));
  return matches && { matches, offered: pairs.map(([, other]) => other), isSure: false };
}
