import { countBits, WORD_BITS } from "./bits.ts";
import { Vocabulary } from "./vocabulary.ts";

const PUNCTUATION = new Set(".!?,;:-()。！？，；：—（）ー");

/** 32 MB of similarities. */
const VALUES_KEPT = 2 ** 22;

/** A token's parts: the commonest of the hypothesis as bits, and the others that it has as numbers. */
type Parts = { readonly bits: number; readonly others: number[]; readonly size: number; readonly isMark: boolean };

/**
 * How alike a reference token is to each token of a hypothesis: the Jaccard index of their sets of `parts`, and minus
 * infinity between a punctuation mark and anything else.
 */
export class Similarity {
  /** For each hypothesis token, its place in what `to` returns. Equal tokens share one. */
  readonly types: Int32Array;
  private readonly partsOf: (token: string) => Set<string>;
  /** From the commonest down. */
  private readonly ranks: Map<string, number>;
  private readonly known = new Map<string, Parts>();
  private readonly ofTypes: Parts[];
  private readonly everyType: Int32Array;
  private readonly bits: Int32Array;
  /** Of a punctuation mark, 0. */
  private readonly sizes: Int32Array;
  private readonly values: Float64Array;
  private readonly kept = new Map<string, Float64Array>();

  constructor(hypothesis: readonly string[], partsOf: (token: string) => Set<string>) {
    const vocabulary = new Vocabulary();
    this.types = Int32Array.from(hypothesis, (token) => vocabulary.idOf(token));
    this.partsOf = partsOf;
    const counts = new Map<string, number>();
    for (const token of vocabulary.ids.keys()) {
      for (const part of partsOf(token)) counts.set(part, (counts.get(part) ?? 0) + 1);
    }
    this.ranks = new Map([...counts].sort(([, a], [, b]) => b - a).map(([part], rank) => [part, rank]));
    this.ofTypes = [...vocabulary.ids.keys()].map((token) => this.split(token));
    this.everyType = Int32Array.from(vocabulary.ids.values());
    this.bits = Int32Array.from(this.ofTypes, ({ bits }) => bits);
    this.sizes = Int32Array.from(this.ofTypes, ({ size, isMark }) => (isMark ? 0 : size));
    this.values = new Float64Array(vocabulary.ids.size);
  }

  /** By type, for at least the hypothesis tokens from `from` to before `to`. The next call may overwrite the array. */
  to(reference: string, from: number, to: number): Float64Array {
    const kept = this.kept.get(reference);
    if (kept !== undefined) return kept;
    const isWide = to - from >= this.values.length;
    if (isWide) this.compute(this.split(reference), this.everyType, 0, this.values.length);
    else this.compute(this.split(reference), this.types, from, to);
    // Frequent words come early, so keeping the first ones spares most of the work.
    if (isWide && this.kept.size * this.values.length < VALUES_KEPT) this.kept.set(reference, this.values.slice());
    return this.values;
  }

  between(reference: string, j: number): number {
    return this.to(reference, j, j + 1)[this.types[j]!]!;
  }

  private split(token: string): Parts {
    if (!this.known.has(token)) {
      const parts = this.partsOf(token);
      const ranks = [...parts].flatMap((part) => this.ranks.get(part) ?? []);
      const bits = ranks.reduce((all, rank) => (rank < WORD_BITS ? all | (1 << rank) : all), 0);
      const others = ranks.filter((rank) => rank >= WORD_BITS);
      this.known.set(token, { bits, others, size: parts.size, isMark: PUNCTUATION.has(token) });
    }
    return this.known.get(token)!;
  }

  private compute({ bits, others, size, isMark }: Parts, types: Int32Array, from: number, to: number): void {
    const { values, sizes, ofTypes, bits: bitsOfTypes } = this;
    for (let j = from; j < to; j++) {
      const type = types[j]!;
      let shared = countBits(bits & bitsOfTypes[type]!);
      for (let k = 0; k < others.length; k++) if (ofTypes[type]!.others.includes(others[k]!)) shared++;
      if (isMark !== (sizes[type] === 0)) values[type] = -Infinity;
      else values[type] = isMark ? shared : shared / (size + sizes[type]! - shared);
    }
  }
}
