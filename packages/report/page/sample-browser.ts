import { counted } from "@openstbench/core/internal";
import { mean, own, signed } from "../src/numbers.ts";
import type { PageSample } from "../src/page-types.ts";
import { hasSampleScores, type PlottedMetric } from "../src/plotted.ts";
import type { Chart } from "./chart.ts";
import { button, choice, div, el, labelled, section } from "./dom.ts";
import { metricOptions } from "./labels.ts";
import type { RunView } from "./run-view.ts";
import { sampleCard } from "./sample-card.ts";

type SortKey = PlottedMetric | "standing" | "input";

/** `system` alone is sorted by its scores, and with `rival` by how far it is ahead. Neither: by the systems' mean. */
type Sorting = { readonly key: SortKey; readonly system?: number; readonly rival?: number };

const PAGE_SIZE = 10;

const folded = (text: string) => text.normalize("NFKC").toLowerCase();

function searchText({ id, source, references = [], tags = {}, outputs }: PageSample): string {
  const texts = outputs.flatMap((output) => [output?.hypothesis, output?.transcript]);
  return folded([id, source, ...references, ...Object.values(tags), ...texts].join("\n"));
}

function searcher(samples: readonly PageSample[]): (query: string) => readonly PageSample[] {
  let searchTexts: string[] | undefined;
  return (query) => {
    const terms = folded(query).split(/\s+/).filter(Boolean);
    if (terms.length === 0) return samples;
    searchTexts ??= samples.map(searchText);
    return samples.filter((_, index) => terms.every((term) => searchTexts![index]!.includes(term)));
  };
}

function sortValue({ outputs }: PageSample, { key, system, rival }: Sorting): number | undefined {
  if (key === "input") return undefined;
  const of = (each: number) =>
    (key === "standing" ? outputs[each]?.standing : own(outputs[each]?.scores, key.id)) ?? [];
  const asked = system === undefined ? [...outputs.keys()] : rival === undefined ? [system] : [system, rival];
  const values = asked.flatMap(of);
  if (rival !== undefined) return values.length === 2 ? values[0]! - values[1]! : undefined;
  return mean(values);
}

/** Samples without a value come last in either order. */
function sorted(some: readonly PageSample[], sorting: Sorting, worstFirst: boolean): PageSample[] {
  const lowerIsBetter = typeof sorting.key === "object" && sorting.key.better === "lower";
  const sign = worstFirst === lowerIsBetter ? -1 : 1;
  return some
    .map((sample) => ({ sample, place: sign * (sortValue(sample, sorting) ?? sign * Number.MAX_VALUE) }))
    .sort((a, b) => a.place - b.place)
    .map(({ sample }) => sample);
}

function guide({ clips, samples }: RunView): HTMLElement {
  const linked = clips.filter(({ url }) => url && !url.startsWith("data:")).length;
  const linkNote = `${linked} of ${counted(clips.length, "clip")} did not fit in this page and play from their files.`;
  const outputs = samples.flatMap((sample) => sample.outputs);
  const hasReferences = samples.some(({ references }) => references);
  const hasTranscripts = outputs.some((output) => output?.transcript && output.hypothesis);
  return el(
    "p",
    { class: "guide" },
    hasReferences && el("mark", { class: "extra" }, "not in the reference"),
    hasReferences && el("mark", { class: "missed" }, "in none of the outputs shown"),
    hasTranscripts && el("mark", { class: "misheard" }, "heard, but not in the system's text"),
    (hasReferences || hasTranscripts) && el("span", {}, "Marks ignore case and punctuation."),
    linked > 0 && el("span", {}, linkNote),
  );
}

export function sampleBrowser(run: RunView): HTMLElement | undefined {
  const { systems, metrics, samples, sampleCount } = run;
  if (samples.length === 0) return undefined;
  const matching = searcher(samples);
  const search = el("input", { type: "search", placeholder: "Words, an id or a tag", dir: "auto" });
  const key = choice<SortKey>("Sort by", [
    ["All metrics (mean rank)", "standing"],
    ...metricOptions(metrics.filter(hasSampleScores)),
    ["Input order", "input"],
  ]);
  const named = systems.length > 1 ? systems.map(({ label }, index) => [label, index] as const) : [];
  const system = choice<number | undefined>("System", [["All", undefined], ...named]);
  const rival = choice<number | undefined>("Gap to", [["None", undefined], ...named]);
  const worstFirst = choice("Order", [
    ["Worst first", true],
    ["Best first", false],
  ]);
  const aware = samples.some(({ outputs }) => outputs.some((output) => output?.trace?.output.elapsedMs));
  const clocks = [
    ["Without computation", false],
    ["With computation", true],
  ] as const;
  const withComputation = choice("Timeline", aware ? clocks : clocks.slice(0, 1));

  const list = div("samples");
  const status = el("span", { role: "status" });
  const previous = button("Previous", () => turnTo(first - PAGE_SIZE));
  const next = button("Next", () => turnTo(first + PAGE_SIZE));
  let found: PageSample[] = [];
  let first = 0;
  let timelines: Chart[] = [];

  function sorting(): Sorting {
    const isGap = system.value !== undefined && rival.value !== system.value;
    return { key: key.value, system: system.value, rival: isGap ? rival.value : undefined };
  }

  function card(sample: PageSample) {
    const by = sorting();
    const sortedBy = typeof by.key === "object" ? by.key : undefined;
    const gap = by.rival === undefined ? undefined : sortValue(sample, by);
    return sampleCard(run, sample, {
      systems:
        by.system === undefined ? [...systems.keys()] : [by.system, by.rival].filter((each) => each !== undefined),
      sortedBy,
      remark:
        gap === undefined ? undefined : `${sortedBy?.label ?? "Rank"} gap ${signed(gap, sortedBy?.decimals ?? 2)}`,
      withComputation: withComputation.value,
    });
  }

  function show(): void {
    for (const timeline of timelines) timeline.dispose();
    const cards = found.slice(first, first + PAGE_SIZE).map(card);
    timelines = cards.flatMap(({ timeline }) => timeline ?? []);
    list.replaceChildren(...cards.map(({ element }) => element));
    status.textContent =
      found.length > 0 ? `${first + 1}–${first + cards.length} of ${found.length}` : "No sample matches.";
    // Not `disabled`, which would drop the keyboard's focus on reaching the last page.
    previous.ariaDisabled = String(first === 0);
    next.ariaDisabled = String(first + PAGE_SIZE >= found.length);
  }

  function turnTo(start: number): void {
    if (start < 0 || start >= found.length) return;
    first = start;
    show();
    if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
  }

  function find(): void {
    rival.select.disabled = system.value === undefined;
    worstFirst.select.disabled = key.value === "input";
    found = sorted(matching(search.value), sorting(), worstFirst.value);
    first = 0;
    show();
  }

  search.addEventListener("input", find);
  for (const { select } of [key, system, rival, worstFirst]) select.addEventListener("change", find);
  withComputation.select.addEventListener("change", show);
  find();
  const menus = [key, system, rival, worstFirst, withComputation].map(({ element }) => element);
  const controls = div("controls", labelled("Search", search), ...menus);
  const selectionNote = `This page holds ${samples.length} of the ${sampleCount} samples: the worst, and an even spread of the rest. Scores and distributions cover them all.`;
  const selection = samples.length < sampleCount && el("p", { class: "selection" }, selectionNote);
  return section(
    "samples",
    run.titled("Samples"),
    selection,
    controls,
    guide(run),
    list,
    div("pager", previous, status, next),
  );
}
