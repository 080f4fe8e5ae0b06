import { Vocabulary } from "./table.ts";

const PUNCTUATION = new Set(".!?,;:-()。！？，；：—（）ー");

/** 32 MB of similarities. */
const VALUES_KEPT = 2 ** 22;

function countEach(types: readonly number[], counts: Int32Array): void {
  for (let i = 0; i < types.length; i++) counts[types[i]!]!++;
}

function fillJaccard(values: Float64Array, shared: Int32Array, sizes: Int32Array, size: number): void {
  for (let type = 0; type < values.length; type++) values[type] = shared[type]! / (size + sizes[type]! - shared[type]!);
}

/**
 * How alike a reference token is to each token of a hypothesis: the Jaccard index of their sets of `parts`, and minus
 * infinity between a punctuation mark and anything else.
 */
export class Similarity {
  /** For each hypothesis token, its place in what `to` returns. Equal tokens share one. */
  readonly types: Int32Array;
  private readonly partsOf: (token: string) => Set<string>;
  private readonly typesWithPart = new Map<string, number[]>();
  private readonly sizes: Int32Array;
  private readonly punctuation: number[] = [];
  private readonly shared: Int32Array;
  private readonly values: Float64Array;
  private readonly kept = new Map<string, Float64Array>();
  private latest: string | undefined;

  constructor(hypothesis: readonly string[], partsOf: (token: string) => Set<string>) {
    const vocabulary = new Vocabulary();
    this.types = Int32Array.from(hypothesis, (token) => vocabulary.idOf(token));
    this.partsOf = partsOf;
    this.sizes = new Int32Array(vocabulary.ids.size);
    this.shared = new Int32Array(vocabulary.ids.size);
    this.values = new Float64Array(vocabulary.ids.size);
    for (const [token, type] of vocabulary.ids) {
      if (PUNCTUATION.has(token)) this.punctuation.push(type);
      for (const part of partsOf(token)) {
        this.sizes[type]!++;
        if (!this.typesWithPart.has(part)) this.typesWithPart.set(part, []);
        this.typesWithPart.get(part)!.push(type);
      }
    }
  }

  /** By type. The next call may overwrite the array. */
  to(reference: string): Float64Array {
    const kept = this.kept.get(reference);
    if (kept !== undefined) return kept;
    if (reference !== this.latest) this.compute(reference);
    this.latest = reference;
    // Frequent words come early, so keeping the first ones spares most of the work.
    if (this.kept.size * this.values.length < VALUES_KEPT) this.kept.set(reference, this.values.slice());
    return this.values;
  }

  private compute(reference: string): void {
    const { values, shared } = this;
    const parts = this.partsOf(reference);
    shared.fill(0);
    for (const part of parts) countEach(this.typesWithPart.get(part) ?? [], shared);
    const isMark = PUNCTUATION.has(reference);
    if (isMark) values.fill(-Infinity);
    else fillJaccard(values, shared, this.sizes, parts.size);
    for (const type of this.punctuation) values[type] = isMark ? shared[type]! : -Infinity;
  }
}
