import type { WorkContext } from "@openstbench/core";
import type { ModelCheck } from "@openstbench/core/internal";
import { type PinnedFile, pinnedPath, pinnedStore, withRemedy } from "../model/file-store.ts";
import { shown } from "../model/http.ts";

/** The path of a public clip whose score is known, downloaded on first use. */
export async function fetchKnownClip(clip: Pick<PinnedFile, "url" | "sha256">, context: WorkContext): Promise<string> {
  const name = clip.url.slice(clip.url.lastIndexOf("/") + 1);
  const pinned = { ...clip, name };
  const store = pinnedStore("the known answers", [pinned], { ...context, licenceOf: () => undefined });
  try {
    return store.local(name) ?? (await store.fetch(name, true))!;
  } catch (error) {
    const remedy = `Verify once where there is a network, or save ${shown(clip.url)} as ${pinnedPath(pinned)}.`;
    throw withRemedy(error, remedy);
  }
}

export function checkNear(name: string, expected: number, got: number | null, tolerance: number): ModelCheck {
  return { name, expected, got: got ?? "no value", passed: got !== null && Math.abs(got - expected) <= tolerance };
}
