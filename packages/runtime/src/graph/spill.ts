import { randomUUID } from "node:crypto";
import { accessSync, appendFileSync, constants, mkdirSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import { SystemError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { scratchFolder } from "../folders.ts";

const ALIGNMENT_BYTES = 64;
const ABANDONED_AFTER_MS = 3_600_000;

/** The cache is preferred to the temporary folder, which is often held in memory. */
function spillFolder(): string {
  try {
    const folder = scratchFolder("loading");
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    // A process that was killed while loading leaves its file behind.
    for (const file of readdirSync(folder).map((name) => join(folder, name))) {
      const age = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
      if (age > ABANDONED_AFTER_MS) removeIfPossible(file);
    }
    return folder;
  } catch {
    return tmpdir();
  }
}

function removeIfPossible(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch {
    // Windows keeps a file for as long as a session maps it.
  }
}

/** A temporary file for widened, folded and fused weights, which so pass through memory one at a time. */
export class Spill {
  readonly #file = join(realpathSync(spillFolder()), `${randomUUID()}.weights`);
  /** ONNX Runtime takes external data from below one folder only, so that folder is the root of the file system. */
  readonly root = parse(this.#file).root;
  #length = 0;

  write(bytes: Uint8Array): { file: string; offset: number } {
    const offset = this.#length;
    const padding = new Uint8Array((ALIGNMENT_BYTES - (bytes.length % ALIGNMENT_BYTES)) % ALIGNMENT_BYTES);
    try {
      for (const part of [bytes, padding]) appendFileSync(this.#file, part, { mode: 0o600 });
    } catch (error) {
      const problem = `converted weights could not be written (${messageOf(error)})`;
      const remedy = "Free some space there, or point OPENSTBENCH_CACHE at a larger disk.";
      throw new SystemError({ file: this.#file, problem, remedy }, { cause: error });
    }
    this.#length += bytes.length + padding.length;
    return { file: this.#file, offset };
  }

  remove(): void {
    removeIfPossible(this.#file);
  }
}
