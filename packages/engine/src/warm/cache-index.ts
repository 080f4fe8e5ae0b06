import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { Measured } from "@openstbench/core";
import { type CachedStatistics, keyOfLine, StatisticsCache, statisticsInLine } from "../measuring/statistics-cache.ts";
import { isPauseDue, pause } from "../pause.ts";
import { MOST_KEPT_METRICS, Recent } from "./recent.ts";

const SLOTS = 2 ** 18;
const SLOTS_TRIED = 16;
/** A slot holds a tag, which is never 0, and the place of its line. */
const SLOT_LENGTH = 4;

type Place = readonly [file: number, offset: number, bytes: number];

/**
 * Where the cache's lines are, so that a small call reads only its own and not the whole cache. It has a fixed size,
 * 8 MB, and when that is full a new line takes the slot of another, whose sample is then measured again.
 */
export class CacheIndex {
  readonly #slots = new Float64Array(SLOTS * SLOT_LENGTH);
  readonly #caches = new Recent<string, CachedStatistics>(MOST_KEPT_METRICS);
  #opened = 0;

  cacheNamed(folder: string, name: string): CachedStatistics {
    const key = `${folder}\n${name}`;
    const cache = this.#caches.get(key) ?? this.#open(new StatisticsCache(folder, name));
    this.#caches.set(key, cache);
    return cache;
  }

  #open(cache: StatisticsCache): CachedStatistics {
    // Each signature has its own tags, since the same sample has the same key under all.
    const shift = ++this.#opened * SLOTS_TRIED;
    const tagOf = (key: string) => Number.parseInt(key.slice(0, 12), 16) + shift;
    const files = [cache.ownFile];
    const noter = (file: number, start: number) => {
      let offset = start;
      return (line: string) => {
        const bytes = Buffer.byteLength(line);
        this.#note(tagOf(keyOfLine(line)), [file, offset, bytes]);
        offset += bytes + 1;
      };
    };
    const scanned = cache.scan((file) => noter(files.push(file) - 1, 0));
    return {
      read: async (wanted) => {
        await scanned;
        const found = new Map<string, Measured<unknown>>();
        for (const key of wanted) {
          const place = this.#placeOf(tagOf(key));
          const measured = place && statisticsInLine(lineAt(files, place), key);
          if (measured) found.set(key, measured);
          if (isPauseDue()) await pause(undefined);
        }
        return found;
      },
      write(entries) {
        // Asked each time, since the cache may have been cleared.
        const note = noter(0, statSync(cache.ownFile, { throwIfNoEntry: false })?.size ?? 0);
        for (const line of cache.write(entries)) note(line);
      },
    };
  }

  /** Where the slot of this tag starts, or else a free one, or else one to take over. */
  #slotOf(tag: number): number {
    const startOf = (step: number) => ((tag + step) % SLOTS) * SLOT_LENGTH;
    for (let step = 0; step < SLOTS_TRIED; step++) {
      const held = this.#slots[startOf(step)];
      if (held === tag || held === 0) return startOf(step);
    }
    return startOf(0);
  }

  #note(tag: number, place: Place): void {
    // A damaged line may have no key.
    if (tag > 0) this.#slots.set([tag, ...place], this.#slotOf(tag));
  }

  #placeOf(tag: number): Place | undefined {
    const start = this.#slotOf(tag);
    const [held, file, offset, bytes] = this.#slots.subarray(start, start + SLOT_LENGTH);
    return held === tag ? [file!, offset!, bytes!] : undefined;
  }
}

/** Empty if the file is gone. */
function lineAt(files: readonly string[], [file, offset, bytes]: Place): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(files[file]!, "r");
    const buffer = Buffer.alloc(bytes);
    readSync(descriptor, buffer, 0, bytes, offset);
    return buffer.toString();
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
