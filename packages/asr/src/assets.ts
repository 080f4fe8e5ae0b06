import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";

/** The text of a shipped file. This module stays directly in `src/`, so that its path also holds in `dist/`. */
export async function readAsset(name: string): Promise<string> {
  return gunzipSync(await readFile(new URL(`../assets/${name}.gz`, import.meta.url))).toString("latin1");
}
