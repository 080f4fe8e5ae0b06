import type { WorkContext } from "@openstbench/core";

/** For each Hugging Face id, the commit that is downloaded unless a user names a revision. */
export type Pins = Readonly<Record<string, string>>;

/** The Hub takes an id in any case. */
export const pinOf = (repository: string, pins: Pins = {}): string | undefined =>
  Object.entries(pins).find(([id]) => id.toLowerCase() === repository.toLowerCase())?.[1];

/** Every metric and language locates its model, and once is enough to be told. */
const told = new Set<string>();

export function tellOfOtherCopy(repository: string, commit: string, pin: string, { onProgress }: WorkContext): void {
  const note =
    `${repository} is used as it is on disk, at revision ${commit.slice(0, 7)} and not the pinned one. ` +
    `To fetch that, name ${repository}@${pin} once.`;
  if (onProgress === undefined || told.has(note)) return;
  told.add(note);
  onProgress({ task: repository, done: 0, total: 0, unit: "bytes", note });
}
