// The cache is a folder per signature, holding one append-only file per writer. With no shared file there is nothing
// to lock, which also holds on the network disks of a cluster, and damage costs single lines. A memory-mapped store
// such as LMDB gives neither.
import { randomUUID } from "node:crypto";
import { appendFileSync, createReadStream, mkdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Measured } from "@openstbench/core";
import { sha256 } from "@openstbench/core/internal/node";
import { filesIn, statisticsFolder } from "../cache.ts";

const CHECKSUM_LENGTH = 16;

const checksumOf = (key: string, json: string) => sha256(key + json).slice(0, CHECKSUM_LENGTH);

type Entries = readonly (readonly [key: string, Measured<unknown>])[];

/** The cached statistics of one signature. Whatever is damaged or unreadable counts as not cached. */
export interface CachedStatistics {
  read(wanted: ReadonlySet<string>): Promise<Map<string, Measured<unknown>>>;
  write(entries: Entries): void;
}

/** A line is `key checksum json`. */
export const keyOfLine = (line: string): string => line.split(" ", 1)[0]!;

export function statisticsInLine(line: string, key: string): Measured<unknown> | undefined {
  const json = line.slice(key.length + CHECKSUM_LENGTH + 2);
  return line.startsWith(`${key} ${checksumOf(key, json)} `) ? JSON.parse(json) : undefined;
}

export class StatisticsCache implements CachedStatistics {
  readonly ownFile: string;
  readonly #folder: string;

  constructor(cacheFolder: string, signature: string) {
    this.#folder = join(statisticsFolder(cacheFolder), sha256(signature).slice(0, 32));
    this.ownFile = join(this.#folder, `${randomUUID()}.log`);
  }

  /** `takerFor` is called for each file, and what it gives for each line of that file. */
  async scan(takerFor: (file: string) => (line: string) => void): Promise<void> {
    const readFile = async (file: string) => {
      const take = takerFor(file);
      for await (const line of createInterface({ input: createReadStream(file) })) take(line);
    };
    for (const file of await filesIn(this.#folder)) await readFile(file).catch(() => {});
  }

  async read(wanted: ReadonlySet<string>): Promise<Map<string, Measured<unknown>>> {
    const found = new Map<string, Measured<unknown>>();
    await this.scan(() => (line) => {
      const key = keyOfLine(line);
      const measured = wanted.has(key) && statisticsInLine(line, key);
      if (measured) found.set(key, measured);
    });
    return found;
  }

  /** Gives the lines that it wrote. */
  write(entries: Entries): string[] {
    if (entries.length === 0) return [];
    const lines = entries.map(([key, measured]) => {
      // Some versions of Node end a line at these two, which JSON leaves unescaped.
      const json = JSON.stringify(measured).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
      return `${key} ${checksumOf(key, json)} ${json}`;
    });
    mkdirSync(this.#folder, { recursive: true });
    appendFileSync(this.ownFile, `${lines.join("\n")}\n`);
    return lines;
  }
}
