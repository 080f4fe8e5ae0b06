// Shapes: T frames, H heads, D hidden units, S queries in a slice.
import { attention, byHead } from "../graph/attention.ts";
import type { Graph, Value } from "../graph/graph.ts";
import type { Data } from "../graph/session.ts";
import { HEAD_WIDTH } from "./layers.ts";
import { toeplitz } from "./relative-bias.ts";

/** Each is [1, T, D]. */
type Projections = { readonly query: Value; readonly key: Value; readonly value: Value; readonly heads: number };

/** How a clip's queries are cut up. `table` is [1, H or 1, S, columns]: see `slicingFeeds`. */
export type Slicing = { readonly size: Value; readonly count: Value; readonly table?: Value };

/** Score (h, i, j) gains `gate[h, i] · table[h, j - i] · keyMask[j]`. The gate is [1, H, T, 1]. */
export type AttentionBias = { readonly gate: Value; readonly keyMask?: Value };

/** Scores held at once: 32 MB, although a slice never has fewer rows than keep matrix products efficient. */
const SCORES_PER_SLICE = 2 ** 23;
const FEWEST_QUERIES = 96;

/** Attention over all queries at once, for a sequence whose length is fixed. `bias` is [1, H, T, T]. */
export function wholeAttention(g: Graph, { query, key, value, heads }: Projections, bias?: Value): Value {
  return attention(g, [query, key, value], { heads, scoreBias: bias });
}

/** `tableHeads` is 0 for a model with no position bias. */
export function slicingInputs(g: Graph, tableHeads: number): Slicing {
  return {
    size: g.input("sliceSize", "int64", [1]),
    count: g.input("sliceCount", "int64", []),
    table: tableHeads ? g.input("table", "float32", [1, tableHeads, "queries", "columns"]) : undefined,
  };
}

/**
 * The inputs that `slicingInputs` declares. `biasAt` gives each head's bias for a key's position less its query's.
 * That depends on nothing else, so every slice finds its bias as a run of columns in one table of S rows.
 */
export function slicingFeeds(length: number, heads: number, biasAt?: (offset: number) => ArrayLike<number>) {
  const count = Math.ceil(length / Math.max(FEWEST_QUERIES, Math.floor(SCORES_PER_SLICE / (heads * length))));
  const size = Math.ceil(length / count);
  const feeds: Record<string, Data> = {
    sliceSize: { data: BigInt64Array.of(BigInt(size)), dims: [1] },
    sliceCount: { data: BigInt64Array.of(BigInt(count)), dims: [] },
  };
  const lastStart = (count - 1) * size;
  if (biasAt) feeds.table = toeplitz(size, lastStart + length, (offset) => biasAt(offset - lastStart));
  return feeds;
}

/** Exact attention, a slice of queries at a time, so that memory grows with the length and not with its square. */
export function slicedAttention(g: Graph, projections: Projections, slicing: Slicing, bias?: AttentionBias): Value {
  const { query, heads } = projections;
  const [key, value] = [byHead(g, projections.key, heads), byHead(g, projections.value, heads)];
  const length = g.op("Shape", [query], { start: 1, end: 2 });
  const slice = (x: Value, axes: number[], from: Value, to: Value) => g.op("Slice", [x, from, to, g.ints(axes)]);
  const join = (axis: number, ...parts: Value[]) => g.op("Concat", parts, { axis });

  const nothing = g.floats([], [1, 0, heads * HEAD_WIDTH]);
  return loop(g, slicing.count, nothing, (index, done) => {
    const start = g.mul(index, slicing.size);
    const end = g.op("Min", [g.add(start, slicing.size), length]);
    let added: Value | undefined;
    if (bias && slicing.table) {
      const columnEnd = g.op("Sub", [g.op("Shape", [slicing.table], { start: 3 }), start]);
      const from = join(0, g.ints([0]), g.op("Sub", [columnEnd, length]));
      const table = slice(slicing.table, [2, 3], from, join(0, g.op("Sub", [end, start]), columnEnd));
      added = g.mul(bias.keyMask ? g.mul(table, bias.keyMask) : table, slice(bias.gate, [2], start, end));
    }
    const options = { heads, scale: HEAD_WIDTH ** -0.5, scoreBias: added, hasKeysByHead: true };
    return join(1, done, attention(g, [slice(query, [1], start, end), key, value], options));
  });
}

/** ONNX's `Loop`, carrying one value. The body may use any value that was made before it. */
function loop(g: Graph, count: Value, initial: Value, body: (index: Value, carried: Value) => Value): Value {
  const firstNode = g.nodes.length;
  const named = (role: string) => `${initial}.${role}` as Value;
  const result = body(named("index"), named("carried"));
  const again = g.op("Identity", [named("again")]);
  const subgraph = {
    nodes: g.nodes.splice(firstNode),
    inputs: [
      { name: named("index"), type: "int64", shape: [] },
      { name: named("again"), type: "bool", shape: [] },
      { name: named("carried"), type: "float32" },
    ],
    outputs: [
      { name: again, type: "bool", shape: [] },
      { name: result, type: "float32" },
    ],
  } as const;
  return g.op("Loop", [count, undefined, initial], { body: subgraph });
}
