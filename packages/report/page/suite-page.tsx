import { counted } from "@openstbench/core/internal";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { PageData, SuiteData } from "../src/page-types.ts";
import { oneLine } from "../src/terminal-text.ts";
import { Link, useAddress } from "./address.tsx";
import { dataIn } from "./blocks.ts";
import { suiteAxes, suiteTradeOffs } from "./drawings/suite-charts.ts";
import { IntervalsCard, RadarCard, TradeOffCard } from "./figure-cards.tsx";
import { chosenText, NEW_SAMPLES, SystemBoxes, type SystemFilter } from "./filters.tsx";
import { Section } from "./layout.tsx";
import { useRunParts } from "./run-page.tsx";
import { hasId } from "./samples/search.ts";
import { hasPairs, PairGrid } from "./scores/pair-grid.tsx";
import { ScoreTables } from "./scores/score-tables.tsx";
import { Verdict } from "./scores/verdict.tsx";
import { hasInterval, hasValue, type Plots } from "./view/plotted.ts";
import { suiteView } from "./view/suite-view.ts";

const setData = (place: number) => dataIn<PageData>(`set-${place}`)!;

function SetPage({ name, place, filter }: { name: string; place: number; filter: SystemFilter }) {
  const { summary, links, sections } = useRunParts(setData(place), filter, name);
  return (
    <>
      <div class="heading">
        <p class="muted">{summary}</p>
        <nav aria-label={`Sections on ${oneLine(name)}`}>{links}</nav>
      </div>
      {sections}
    </>
  );
}

/** One set's own page at a time: the one that the address names, or else the first that has its sample. */
function Sets({ sets, filter }: Pick<SuiteData, "sets"> & { filter: SystemFilter }) {
  const { get, go } = useAddress();
  const named = sets.findIndex(({ name }) => name === get("set"));
  const hasSample = (_: unknown, place: number) =>
    setData(place).samples.some((sample) => hasId(sample, get("sample")!));
  const shown = named >= 0 || get("sample") === undefined ? Math.max(0, named) : Math.max(0, sets.findIndex(hasSample));
  // Or the first set would come back once the sample is closed.
  useLayoutEffect(() => {
    if (named < 0 && shown > 0) go({ set: sets[shown]!.name }, { replaces: true });
  });
  const tabs = sets.map(({ name, frame }, place) => {
    const warnings = new Set(frame.warnings.map(({ code }) => code)).size;
    const choose = () => go({ ...NEW_SAMPLES, set: name, lang: undefined, group: undefined });
    return (
      <button type="button" aria-pressed={place === shown} onClick={choose}>
        <bdi>{oneLine(name)}</bdi>
        {warnings > 0 && [" ", <small class="alert">{counted(warnings, "warning")}</small>]}
      </button>
    );
  });
  return (
    <Section id="sets" title="Each set">
      <div class="tabs">{tabs}</div>
      {sets.length > 0 && <SetPage key={shown} name={sets[shown]!.name} place={shown} filter={filter} />}
    </Section>
  );
}

function chartsOf({ systems, metrics: all }: Plots) {
  const metrics = all.filter(hasValue);
  const shared = { plots: { systems, metrics }, prefix: "suite." };
  const [axes, [usual]] = [suiteAxes(metrics), suiteTradeOffs(metrics)];
  const timings = metrics.filter(({ aspect }) => aspect === usual?.across.aspect);
  const qualities = metrics.filter((metric) => !timings.includes(metric));
  // Where there is no radar this stands in for it, with intervals or without.
  const showsIntervals = axes ? systems.length > 1 && metrics.some(hasInterval) : metrics.length > 0;
  return [
    axes && <RadarCard key="radar" {...shared} usual={axes} />,
    usual && <TradeOffCard key="trade-off" {...shared} offer={{ qualities, timings, usual }} />,
    showsIntervals && <IntervalsCard key="intervals" {...shared} />,
  ].filter(Boolean);
}

export function useSuiteParts(data: SuiteData, systemFilter: SystemFilter) {
  const view = useMemo(() => suiteView(data, systemFilter.chosen), [data, systemFilter.chosen]);
  const charts = chartsOf(view);
  const filter = chosenText(systemFilter);
  return {
    summary: [counted(data.names.length, "system"), counted(data.sets.length, "set")].join(" · "),
    links: [
      <Link to={{ at: "aspects" }}>Aspects</Link>,
      charts.length > 0 && <Link to={{ at: "overview" }}>Charts</Link>,
      <Link to={{ at: "sets" }}>Each set</Link>,
    ],
    sections: [
      <div class="controls filters">
        <SystemBoxes {...systemFilter} />
      </div>,
      view.metrics.length > 0 && (
        <Section id="leaders" title="Verdict" filter={filter}>
          <Verdict {...view} warnings={data.sets.flatMap(({ frame }) => frame.warnings)} />
        </Section>
      ),
      <Section id="aspects" title="Aspects" filter={filter}>
        <ScoreTables tables={view.tables} plots={view} />
        {hasPairs(view) && <PairGrid plots={view} name="suite.pairs" />}
      </Section>,
      charts.length > 0 && (
        <Section id="overview" title="Charts over all sets" filter={filter}>
          <div class="figures">{charts}</div>
        </Section>
      ),
      <Sets sets={data.sets} filter={systemFilter} />,
    ],
  };
}
