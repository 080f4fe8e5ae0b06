import { counted } from "@openstbench/core/internal";
import { normalizeLanguage } from "@openstbench/language-policy";
import { useMemo } from "preact/hooks";
import type { Clip, PageSample, RunData } from "../../src/page-types.ts";
import type { SampleOrder } from "../../src/sample-order.ts";
import { oneLine } from "../../src/terminal-text.ts";
import { Link, useAddress } from "../address.tsx";
import { Labelled, useChoice } from "../controls.tsx";
import { NEW_SAMPLES } from "../filters.tsx";
import type { RunView } from "../view/run-view.ts";
import { type CardView, SampleCard } from "./card.tsx";
import { certainCount, inOrder, type Placed } from "./ordering.ts";
import { Pager } from "./pager.tsx";
import { SearchTerms } from "./passage.tsx";
import { hasId, holdsAll, termsOf } from "./search.ts";
import { useSorting } from "./sorting.ts";

/** A card grows with its systems, and a page should not. */
const pageSizeFor = (systemCount: number) => (systemCount > 4 ? 5 : 10);

/** What the samples hold, and so which marks there is reason to show. */
function contentsOf(samples: readonly PageSample[]) {
  const outputs = samples.flatMap((sample) => sample.outputs);
  const seen = new Set<string>();
  return {
    hasReferences: samples.some(({ references }) => references),
    hasTranscripts: outputs.some((output) => output?.transcript && output.hypothesis),
    sharedIds: new Set(samples.map(({ id }) => id).filter((id) => seen.has(id) || !seen.add(id))),
  };
}

type Contents = ReturnType<typeof contentsOf>;

const Guide = ({ hasReferences, hasTranscripts }: Contents) =>
  hasReferences || hasTranscripts ? (
    <p class="guide">
      {hasReferences && <mark class="extra">not in the reference</mark>}
      {hasReferences && <mark class="missed">in none of the outputs shown</mark>}
      {hasTranscripts && <mark class="misheard">heard, but not in the system's text</mark>}
      <span>Marks ignore case, punctuation and the order of words.</span>
    </p>
  ) : null;

function useTimelineView({ hasText, hasComputation }: RunData["timelines"]) {
  const clocks = [
    ["plain", "Without computation", false],
    ["computation", "With computation", true],
  ] as const;
  const widths = [
    ["fitted", "Fitted", false],
    ["stretched", "Stretched", true],
  ] as const;
  const clock = useChoice("clock", "Timeline", clocks.slice(0, hasComputation ? 2 : 1));
  const width = useChoice("width", "Width", widths.slice(0, hasText ? 2 : 1));
  return { timeline: { withComputation: clock.value, isStretched: width.value }, menus: [clock.menu, width.menu] };
}

/** In a run that is too big for the page: what this view may miss. */
function thinningText(view: RunView, placed: readonly Placed[], order: SampleOrder | undefined, isSearch: boolean) {
  const { samples, scope } = view;
  if (samples.length >= scope.sampleCount) return undefined;
  const certain = order && !isSearch ? certainCount(view, placed, order) : 0;
  const ofOrder =
    certain > 0
      ? `In this order the first ${certain > 1 ? `${certain} are` : "is"} the run's own, but for ties; after that, some are missing.`
      : "In this order some may be missing anywhere.";
  return (
    `This page holds ${samples.length} of the ${scope.sampleCount} samples: the worst, the largest gaps, and an even spread. ` +
    `${isSearch ? "A search finds only those." : ofOrder} Scores and distributions cover them all.`
  );
}

export function SampleBrowser({ view, clips }: { view: RunView; clips: readonly Clip[] }) {
  const { get, go } = useAddress();
  const { data, metrics } = view;
  const contents = useMemo(() => contentsOf(data.samples), [data]);
  const { order, shown, sortedBy, remarkOn, menus } = useSorting(view);
  const { timeline, menus: timelineMenus } = useTimelineView(data.timelines);
  const [query, opened] = [get("q") ?? "", get("sample")];
  const terms = useMemo(() => termsOf(query), [query]);

  const placed = useMemo(
    () => (order ? inOrder(view, order) : view.samples.map((sample) => ({ sample, value: undefined }))),
    [view, order],
  );
  const holding = useMemo(() => {
    const places = shown.map(({ place }) => place);
    return terms.length > 0 ? placed.filter(({ sample }) => holdsAll(sample, places, terms)) : placed;
  }, [placed, shown, terms]);
  const ofThatId = terms.length > 0 ? holding.filter(({ sample }) => hasId(sample, query.trim())) : [];
  const isById = ofThatId.length > 0 && get("match") !== "text";
  // A link opens its sample whatever the filters are.
  const linked = data.samples
    .filter((sample) => opened !== undefined && hasId(sample, opened))
    .filter(({ targetLang }) => [undefined, normalizeLanguage(targetLang)].includes(get("in")))
    .map((sample) => placed.find((it) => it.sample === sample) ?? { sample, value: undefined });
  const found = opened !== undefined ? linked : isById ? ofThatId : holding;

  const pageSize = pageSizeFor(shown.length);
  const pageCount = Math.ceil(found.length / pageSize);
  const page = Math.max(1, Math.min(pageCount, Math.floor(Number(get("page"))) || 1));
  const first = (page - 1) * pageSize;
  const onPage = found.slice(first, first + pageSize);
  const status = found.length > 0 ? `${first + 1}–${first + onPage.length} of ${found.length}` : "No sample matches.";
  const cardView: CardView = { systems: shown, metrics, sortedBy, clips, timeline };
  const thinning = opened === undefined && thinningText(view, placed, order, terms.length > 0);
  const isThinned = Object.keys(data.floors).length > 0;
  const search = (id: string) => (
    <input
      id={id}
      type="search"
      dir="auto"
      placeholder="Words, an id or a tag"
      value={query}
      onInput={({ currentTarget }) =>
        go({ ...NEW_SAMPLES, q: currentTarget.value || undefined, match: undefined }, { replaces: true })
      }
    />
  );
  return (
    <SearchTerms.Provider value={terms}>
      <div class="controls">
        <Labelled label="Search" control={search} />
        {menus}
        {timelineMenus}
      </div>
      <Guide {...contents} />
      {thinning && <p class="notice">{thinning}</p>}
      {opened !== undefined && (
        <p class="notice">
          {linked.length > 0
            ? "The address now opens this sample."
            : `This page has no sample “${oneLine(opened)}”.${isThinned ? " It holds only a part of the run; samples.jsonl has all." : ""}`}{" "}
          <Link to={{ sample: undefined, in: undefined, at: undefined }}>Show all samples</Link>
        </p>
      )}
      {opened === undefined && isById && holding.length > ofThatId.length && (
        <p class="notice">
          Only that id is shown.{" "}
          <Link to={{ match: "text" }}>Show all {counted(holding.length, "sample")} that hold it</Link>
        </p>
      )}
      <div id="sample-list" tabIndex={-1}>
        {opened === undefined && <Pager page={page} pageCount={pageCount} status={status} />}
        {onPage.map((it) => (
          <SampleCard
            key={it.sample}
            sample={it.sample}
            view={cardView}
            remark={remarkOn(it)}
            isIdShared={contents.sharedIds.has(it.sample.id)}
          />
        ))}
        {pageCount > 1 && <Pager page={page} pageCount={pageCount} status={status} isBelow />}
      </div>
    </SearchTerms.Provider>
  );
}
