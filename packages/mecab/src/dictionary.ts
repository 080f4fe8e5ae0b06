/** A run of entries that share a spelling: the first one's index times 256, plus how many there are. */
export type EntryRun = number;

/** What MeCab needs to find word boundaries, as `scripts/pack-dictionary.py` lays it out. */
export type Dictionary = {
  /**
   * A double-array trie over UTF-8. From a node, byte b leads to slot `node + b + 1` if that slot's label is `b + 2`,
   * and the next node is the slot plus its link. A word ends at a node whose own label is 1: its link is an `EntryRun`.
   */
  readonly links: Int32Array;
  readonly labels: Uint16Array;
  readonly leftIds: Uint16Array;
  readonly rightIds: Uint16Array;
  readonly costs: Int16Array;
  /** What an entry costs more after a space. Korean particles and endings do. */
  readonly spacePenalties: Int16Array;
  /** An `EntryRun` per character category, for words that the trie lacks. */
  readonly unknownWords: Int32Array;
  /** Per code point below U+FFFF, from the low bit: 18 bits of kinds, 8 of category, 4 of length, group, invoke. */
  readonly characters: Int32Array;
  /** The cost of one word after another, at `right id + rightIdCount × next left id`. */
  readonly connections: Int16Array;
  readonly rightIdCount: number;
};

type ArrayType<Values> = {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Values;
  readonly BYTES_PER_ELEMENT: number;
};

/** Views the sections in place. Each is its size in bytes, then its content, padded to a multiple of four. */
export function readDictionary(bytes: Uint8Array): Dictionary {
  const { buffer, byteOffset } = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  let at = byteOffset;
  function next<Values>(Type: ArrayType<Values>): Values {
    const size = new DataView(buffer).getUint32(at, true);
    const values = new Type(buffer, at + 4, size / Type.BYTES_PER_ELEMENT);
    at += 4 + Math.ceil(size / 4) * 4;
    return values;
  }
  const tables = {
    links: next(Int32Array),
    labels: next(Uint16Array),
    leftIds: next(Uint16Array),
    rightIds: next(Uint16Array),
    costs: next(Int16Array),
    spacePenalties: next(Int16Array),
    unknownWords: next(Int32Array),
    characters: next(Int32Array),
  };
  const matrix = next(Int16Array);
  return { ...tables, rightIdCount: matrix[0]!, connections: matrix.subarray(2) };
}
