import { readFileSync } from "node:fs";
import type { AudioInput } from "@openstbench/core";
import { vi } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";

/** A recogniser for "clips" that are text files: each says what it holds. */
export const backendSaying = (cacheIdentity?: string) => ({
  cacheIdentity,
  transcribe: vi.fn((clips: readonly AudioInput[], _language?: string) =>
    clips.map((clip) => readFileSync(clip as string, "utf8")),
  ),
});

/** No model is on disk, and none may be downloaded. Undo it with `vi.unstubAllEnvs`. */
export function withoutModels(): void {
  const empty = folderWith();
  for (const name of ["HF_HOME", "HF_HUB_CACHE", "XDG_CACHE_HOME"]) vi.stubEnv(name, empty);
  vi.stubEnv("HF_HUB_OFFLINE", "1");
}
