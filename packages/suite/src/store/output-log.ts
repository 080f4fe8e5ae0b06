import { appendFileSync, closeSync, createReadStream, existsSync, fstatSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Skip } from "@openstbench/core";
import { isRecord, tryJson } from "@openstbench/core/internal";
import type { Output } from "../systems/system.ts";
import { writing } from "./writing.ts";

/** A sample's last outcome, and how it failed before. */
export type Logged = { readonly outcome: Output | Skip; readonly earlierFailures: readonly string[] };

/** One system's outputs for one set: a line is added to `outputs.jsonl` as each comes, and speech lies in `wavs`. */
export class OutputLog {
  readonly folder: string;
  readonly #file: string;
  #descriptor: number | undefined;

  constructor(folder: string) {
    this.folder = folder;
    this.#file = join(folder, "outputs.jsonl");
  }

  speechPath(key: string): string {
    return join(this.folder, "wavs", `${key}.wav`);
  }

  /** By key. A line that was cut off, or whose speech is gone, is as if it had never been written. */
  async read(): Promise<Map<string, Logged>> {
    const logged = new Map<string, Logged>();
    if (!existsSync(this.#file)) return logged;
    for await (const line of createInterface({ input: createReadStream(this.#file) })) {
      const row = tryJson(line);
      if (!isRecord(row) || typeof row.key !== "string") continue;
      const { key, id: _id, target_audio: speech, ...rest } = row;
      if (speech !== undefined && !existsSync(this.speechPath(key))) continue;
      const last = logged.get(key);
      const earlierFailures = last && "skipped" in last.outcome ? [...last.earlierFailures, last.outcome.skipped] : [];
      logged.set(key, { outcome: speech === undefined ? rest : { ...rest, speaks: true }, earlierFailures });
    }
    return logged;
  }

  open(): void {
    writing(this.#file, () => {
      mkdirSync(join(this.folder, "wavs"), { recursive: true });
      this.#descriptor = openSync(this.#file, "a");
      // A line that a full disk cut off must not take the next one with it.
      if (fstatSync(this.#descriptor).size > 0) appendFileSync(this.#descriptor, "\n");
    });
  }

  /** Returns once the operating system has the line, after which killing this process does not lose it. */
  add(key: string, id: string | undefined, outcome: Output | Skip): void {
    const { speaks, ...rest } = outcome as Output;
    const line = JSON.stringify({ id, key, ...rest, target_audio: speaks ? `wavs/${key}.wav` : undefined });
    writing(this.#file, () => appendFileSync(this.#descriptor!, `${line}\n`));
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
