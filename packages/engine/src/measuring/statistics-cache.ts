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

/** The cached statistics of one signature. A line is `key checksum json`. */
export class StatisticsCache {
  readonly #folder: string;
  readonly #ownFile: string;

  constructor(cacheFolder: string, signature: string) {
    this.#folder = join(statisticsFolder(cacheFolder), sha256(signature).slice(0, 32));
    this.#ownFile = join(this.#folder, `${randomUUID()}.log`);
  }

  /** Whatever is damaged or unreadable counts as not cached. */
  async read(wanted: ReadonlySet<string>): Promise<Map<string, Measured<unknown>>> {
    const found = new Map<string, Measured<unknown>>();
    const readFile = async (file: string) => {
      for await (const line of createInterface({ input: createReadStream(file) })) {
        const [key = "", checksum] = line.split(" ", 2);
        if (!wanted.has(key)) continue;
        const json = line.slice(key.length + CHECKSUM_LENGTH + 2);
        if (checksum === checksumOf(key, json)) found.set(key, JSON.parse(json));
      }
    };
    for (const file of await filesIn(this.#folder)) await readFile(file).catch(() => {});
    return found;
  }

  write(entries: readonly (readonly [key: string, Measured<unknown>])[]): void {
    if (entries.length === 0) return;
    const lines = entries.map(([key, measured]) => {
      // Some versions of Node end a line at these two, which JSON leaves unescaped.
      const json = JSON.stringify(measured).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
      return `${key} ${checksumOf(key, json)} ${json}\n`;
    });
    mkdirSync(this.#folder, { recursive: true });
    appendFileSync(this.#ownFile, lines.join(""));
  }
}
