import type { MissingClip } from "../clip-paths.ts";

/** A file that holds many clips: a Parquet shard, or a whole talk. */
export type Pack = {
  readonly file: string;
  /** Hands over each clip as the bytes of an audio file, or `undefined` where the pack has none. */
  unpack(places: readonly string[], take: (place: string, bytes?: Uint8Array) => Promise<void>): Promise<void>;
};

/** Stands in a sample for a clip within a pack, until the limit has shown whether it is needed. */
export class PackedClip {
  readonly pack: Pack;
  /** Where in the pack it lies. */
  readonly place: string;
  /** What the sample gets if the pack has no audio there. */
  readonly otherwise: () => string | MissingClip | undefined;
  /** The name that the download has for it. Outputs may be paired by that, but it never names a file that we write. */
  readonly path: string | undefined;

  constructor(pack: Pack, place: string, otherwise: PackedClip["otherwise"], path?: string) {
    this.pack = pack;
    this.place = place;
    this.otherwise = otherwise;
    this.path = path;
  }
}
