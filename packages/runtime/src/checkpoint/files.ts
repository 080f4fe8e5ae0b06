import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { ModelError } from "@openstbench/core";
import { isRecord, messageOf } from "@openstbench/core/internal";

const LARGEST_READ_BYTES = 2 ** 30;

/** The error for a model file that is damaged or in the wrong format. */
export function damaged(file: string, problem: string, cause?: unknown): ModelError {
  const remedy = "The file is cut short, damaged or of another kind. Delete it and fetch it again, or name another.";
  return new ModelError({ file, problem, remedy }, { cause });
}

/** Opens a file for as long as `use` runs. `fill` reads exactly as many bytes as its target holds. */
export function withFile<T>(file: string, use: (fill: (target: Uint8Array, position: number) => void) => T): T {
  const descriptor = openSync(file, "r");
  try {
    return use((target, position) => {
      for (let done = 0; done < target.length; ) {
        const length = Math.min(target.length - done, LARGEST_READ_BYTES);
        const count = readSync(descriptor, target, done, length, position + done);
        if (count === 0) throw damaged(file, `the file ends before byte ${position + target.length}`);
        done += count;
      }
    });
  } finally {
    closeSync(descriptor);
  }
}

export function readBytes(file: string, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(length);
  withFile(file, (fill) => fill(bytes, position));
  return bytes;
}

/** Reads a model's JSON file, which must hold an object. */
export function readModelJson(file: string): Record<string, unknown> {
  let content: unknown;
  try {
    content = JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    throw damaged(file, `not readable as JSON (${messageOf(error)})`, error);
  }
  if (!isRecord(content)) throw damaged(file, "expected a JSON object");
  return content;
}
