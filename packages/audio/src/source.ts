import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { messageOf, refusalIfUrl } from "@openstbench/core/internal";
import { clipFault } from "./faults.ts";

/** The bytes of a clip, read on demand, so that a header costs no more than itself. */
export interface ByteSource {
  readonly size: number;
  readonly path?: string;
  /** Gives fewer bytes than were asked for at the end. */
  read(offset: number, length: number): Buffer;
  close(): void;
}

const LARGEST_READ_BYTES = 2 ** 30;

export function openBytes(bytes: Uint8Array): ByteSource {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return { size: buffer.length, read: (offset, length) => buffer.subarray(offset, offset + length), close() {} };
}

export function openFile(path: string): ByteSource {
  const descriptor = openRegularFile(path);
  const { size } = fstatSync(descriptor);
  return {
    size,
    path,
    read(offset, length) {
      const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - offset)));
      for (let filled = 0; filled < buffer.length; ) {
        const wanted = Math.min(buffer.length - filled, LARGEST_READ_BYTES);
        const count = readSync(descriptor, buffer, filled, wanted, offset + filled);
        if (count === 0) return buffer.subarray(0, filled);
        filled += count;
      }
      return buffer;
    },
    close: () => closeSync(descriptor),
  };
}

function openRegularFile(path: string): number {
  try {
    // Opening a named pipe would wait for a writer for ever.
    if (!statSync(path).isFile()) throw new Error("it is not a file");
    return openSync(path, "r");
  } catch (error) {
    const refusal = refusalIfUrl(path);
    if (refusal) throw clipFault(undefined, refusal, error);
    if ((error as NodeJS.ErrnoException).code === "ENOENT") {
      const problem = "there is no such audio file";
      throw clipFault(path, { skipped: "missing-audio", problem, remedy: "Check the path." }, error);
    }
    const problem = `the audio cannot be read (${messageOf(error)})`;
    const remedy = "Give the path of an audio file that you may read.";
    throw clipFault(path, { skipped: "unreadable-audio", problem, remedy }, error);
  }
}
