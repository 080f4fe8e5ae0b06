import { oneLine } from "../../src/terminal-text.ts";

export type ShownSystem = {
  readonly name: string;
  readonly label: string;
  /** For a place with little room. No two systems have the same. */
  readonly short: string;
  /** Its place among all of a report's, so that it looks the same in every set and under every filter. */
  readonly look: number;
};

const SHORT_LENGTH = 20;

/** How many pieces all of the lists begin with, leaving each at least one. */
function sharedCount(lists: readonly (readonly string[])[]): number {
  const most = Math.min(...lists.map(({ length }) => length)) - 1;
  let count = 0;
  while (count < most && lists.every((list) => list[count] === lists[0]![count])) count++;
  return count;
}

function withoutSharedEnds(labels: readonly string[]): string[] {
  const words = labels.map((label) => label.split(/(?<=[-_/@:\s])/));
  const head = sharedCount(words);
  const tail = sharedCount(words.map((own) => own.slice(head).reverse()));
  return words.map(
    (own) => (head > 0 ? "…" : "") + own.slice(head, own.length - tail).join("") + (tail > 0 ? "…" : ""),
  );
}

/** Drops what all the labels share, and then as much of the middle as leaves them distinct. */
export function shortLabels(labels: readonly string[]): string[] {
  if (labels.every(({ length }) => length <= SHORT_LENGTH)) return [...labels];
  const signs = (labels.length > 1 ? withoutSharedEnds(labels) : labels).map((label) => [...label]);
  for (let length = SHORT_LENGTH; signs.some((own) => own.length > length); length += 2) {
    for (const head of [0.4, 0.2, 0.7].map((share) => Math.round(share * length))) {
      const cut = (own: string[]) => [...own.slice(0, head), "…", ...own.slice(head + 1 - length)];
      const shorts = signs.map((own) => (own.length > length ? cut(own) : own).join(""));
      if (new Set(shorts).size === labels.length) return shorts;
    }
  }
  return signs.map((own) => own.join(""));
}

export function shownSystems(names: readonly string[]): ShownSystem[] {
  const labels = names.map(oneLine);
  const shorts = shortLabels(labels);
  return names.map((name, look) => ({ name, label: labels[look]!, short: shorts[look]!, look }));
}
