import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { encodeWav } from "@openstbench/audio";
import { SystemError, type Waveform } from "@openstbench/core";
import { messageOf, optionWord } from "@openstbench/core/internal";
import { sha256 } from "@openstbench/core/internal/node";

const NAME_LENGTH = 24;

/** Writes a clip under the digest of its content, so that no run overwrites one that an earlier result names. */
export async function storeClip(folder: string, clip: Waveform): Promise<string> {
  const bytes = encodeWav(clip);
  const path = resolve(folder, `${sha256(bytes).slice(0, NAME_LENGTH)}.wav`);
  if (existsSync(path)) return path;
  try {
    const partial = `${path}.${randomUUID()}.tmp`;
    await mkdir(folder, { recursive: true });
    await writeFile(partial, bytes);
    await rename(partial, path);
    return path;
  } catch (cause) {
    const problem = `a clip cannot be written here (${messageOf(cause)})`;
    const remedy = `Make room, or choose another folder with ${optionWord("clipFolder")}.`;
    throw new SystemError({ file: folder, problem, remedy }, { cause });
  }
}
