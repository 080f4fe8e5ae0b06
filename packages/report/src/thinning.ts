/** Which samples of a run that is too big a page keeps, and how far each order of them is then still the run's own. */
import { rounded } from "./numbers.ts";
import { type Floors, floorPlace, type SampleOrder, type Side, STANDING } from "./sample-order.ts";

/** One key's merits. */
export type Ranking = {
  readonly key: string;
  /** By system and sample, with NaN for none. */
  readonly merits: readonly Float64Array[];
  /** The baseline and the best. */
  readonly rivals: readonly number[];
};

export type Thinned = {
  /** An even spread, which can stand for the whole. */
  readonly spread: ReadonlySet<number>;
  /** The others that are kept, for coming first in some order. */
  readonly extremes: ReadonlySet<number>;
  readonly floors: Floors;
};

const SPREAD_SHARE = 0.25;

/** Every order gets so many before any gets more. */
const FIRST_DEPTH = 10;

/** Orders have many of their first samples in common, so together they name more than there is room for. */
const OVERBOOKING = 6;

type Entry = { readonly sample: number; readonly value: number };

/** The `count` samples with the lowest `plus` less `minus`, ascending. */
function lowest(plus: Float64Array, minus: Float64Array, count: number): Entry[] {
  const sorted = (entries: Entry[]) => entries.sort((a, b) => a.value - b.value).slice(0, count);
  let entries: Entry[] = [];
  let cutoff = Infinity;
  for (let sample = 0; sample < plus.length; sample++) {
    const value = plus[sample]! - minus[sample]!;
    if (!(value < cutoff) || entries.push({ sample, value }) < 2 * count) continue;
    entries = sorted(entries);
    cutoff = entries.at(-1)!.value;
  }
  return sorted(entries);
}

function meanOverSystems(merits: Ranking["merits"]): Float64Array {
  return merits[0]!.map((_, sample) => {
    let [sum, count] = [0, 0];
    for (const own of merits) if (!Number.isNaN(own[sample])) [sum, count] = [sum + own[sample]!, count + 1];
    return sum / count;
  });
}

/** The orders that the page offers. */
function sidesOf(systemCount: number): [plus: Side, minus: Side][] {
  const sides: Side[] = [...Array(systemCount).keys(), "nothing"];
  const pairs = sides.flatMap((plus) => sides.filter((it) => it !== plus).map((minus): [Side, Side] => [plus, minus]));
  return [["mean", "nothing"], ["nothing", "mean"], ...pairs];
}

type Queue = SampleOrder & {
  readonly entries: readonly Entry[];
  /** Some samples lie beyond its last entry. */
  readonly isCut: boolean;
  /** Lower turns are served first. */
  turnOf(depth: number): number;
};

function queuesOf({ key, merits, rivals }: Ranking, depth: number, room: number): Queue[] {
  const columns = { mean: meanOverSystems(merits), nothing: new Float64Array(merits[0]!.length) };
  const columnOf = (side: Side) => (typeof side === "number" ? merits[side]! : columns[side]);
  const isRival = (side: Side) => typeof side === "number" && rivals.includes(side);
  return sidesOf(merits.length).map(([plus, minus]) => {
    const opensThePage = key === STANDING && plus === "mean";
    const comesFirst = minus === "nothing" || (plus !== "nothing" && (isRival(plus) || isRival(minus)));
    const count = opensThePage ? room : depth;
    const entries = lowest(columnOf(plus), columnOf(minus), count);
    const turnOf = (at: number) => {
      if (opensThePage) return at / 4;
      if (at < FIRST_DEPTH) return comesFirst ? at : FIRST_DEPTH + at;
      return FIRST_DEPTH + at * (comesFirst ? 1 : 3);
    };
    return { key, plus, minus, entries, isCut: entries.length === count, turnOf };
  });
}

export type ThinningTask = {
  readonly sampleCount: number;
  readonly systemCount: number;
  /** How many samples to keep. */
  readonly room: number;
  /** Made one at a time, since together they are as big as the run. */
  readonly rankings: readonly (() => Ranking)[];
};

export function thinned({ sampleCount, systemCount, room, rankings }: ThinningTask): Thinned {
  const spreadCount = Math.ceil(room * SPREAD_SHARE);
  const spread = new Set(
    Array.from({ length: spreadCount }, (_, step) => Math.floor((step * sampleCount) / spreadCount)),
  );
  const orderCount = rankings.length * sidesOf(systemCount).length;
  const depth = Math.max(4 * FIRST_DEPTH, Math.min(room, Math.ceil((OVERBOOKING * room) / orderCount)));
  const queuesByKey = rankings.map((make) => queuesOf(make(), depth, room));

  const waiting = queuesByKey
    .flat()
    .flatMap(({ entries, turnOf }) => entries.map(({ sample }, at) => ({ sample, turn: turnOf(at) })))
    .sort((a, b) => a.turn - b.turn);
  const extremes = new Set<number>();
  // Samples with no score at all are in no order, and fill what room is left.
  for (const sample of [...waiting.map(({ sample }) => sample), ...Array(room).keys()]) {
    if (spread.size + extremes.size >= room) break;
    if (!spread.has(sample)) extremes.add(sample);
  }

  const floors = queuesByKey.map((queues) => {
    const byPlace = Array<number | null>((systemCount + 2) ** 2).fill(null);
    for (const { entries, isCut, ...order } of queues) {
      const firstLost = entries.find(({ sample }) => !spread.has(sample) && !extremes.has(sample));
      const floor = firstLost ?? (isCut ? entries.at(-1) : undefined);
      if (floor) byPlace[floorPlace(order, systemCount)] = rounded(floor.value);
    }
    return [queues[0]!.key, byPlace] as const;
  });
  return { spread, extremes, floors: Object.fromEntries(floors) };
}

/** The most that one part may hold for all to stay within `total`. What a small part leaves goes to the larger ones. */
export function fairShare(sizes: readonly number[], total: number): number {
  let left = total;
  for (const [place, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = left / (sizes.length - place);
    if (size > share) return share;
    left -= size;
  }
  return total;
}
