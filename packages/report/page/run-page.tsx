import { counted } from "@openstbench/core/internal";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { PageData } from "../src/page-types.ts";
import { tabulate } from "../src/tabulate.ts";
import { oneLine } from "../src/terminal-text.ts";
import { Link } from "./address.tsx";
import { runAxes, runTradeOffs, sampleDots, talksOf } from "./drawings/run-charts.ts";
import { AlongTheTalkCard, DistributionCard, IntervalsCard, RadarCard, TradeOffCard } from "./figure-cards.tsx";
import { chosenText, ScopeMenus, SystemBoxes, type SystemFilter, useScope } from "./filters.tsx";
import { Section } from "./layout.tsx";
import { Method, warningKinds } from "./method.tsx";
import { SampleBrowser } from "./samples/browser.tsx";
import { Breakdown } from "./scores/breakdown.tsx";
import { hasPairs, PairGrid } from "./scores/pair-grid.tsx";
import { ScoreTables } from "./scores/score-tables.tsx";
import { Verdict } from "./scores/verdict.tsx";
import { hasInterval, hasSampleScores } from "./view/plotted.ts";
import { type RunView, runView } from "./view/run-view.ts";

function chartsOf(view: RunView): ComponentChildren[] {
  const { systems, metrics } = view;
  const [axes, offer, talks] = [runAxes(metrics), runTradeOffs(metrics), talksOf(view)];
  return [
    offer && <TradeOffCard key="trade-off" plots={view} offer={offer} dotsOf={(pair) => sampleDots(view, pair)} />,
    axes && <RadarCard key="radar" plots={view} usual={axes} />,
    talks && <AlongTheTalkCard key="talk" view={view} {...talks} />,
    systems.length > 1 && metrics.some(hasInterval) && <IntervalsCard key="intervals" plots={view} />,
    metrics.some(hasSampleScores) && <DistributionCard key="distribution" plots={view} />,
  ].filter(Boolean);
}

/** What a page shows of a run: a line on its size, the links to its sections, and those. In a suite, `set` names it. */
export function useRunParts(data: PageData, systemFilter: SystemFilter, set?: string) {
  const { frame, scopes } = data;
  const scopeFilter = useScope(scopes);
  const { scope, language, group } = scopeFilter;
  const view = useMemo(() => runView(data, scope, systemFilter.chosen), [data, scope, systemFilter.chosen]);
  const tables = useMemo(() => tabulate(view.result), [view]);
  const warnings = useMemo(() => warningKinds(view.result), [view]);
  const sizes = [
    counted(frame.names.length, "system"),
    counted(Math.max(scopes[0]!.sampleCount, ...scopes[0]!.systems.map(({ samples }) => samples)), "sample"),
    scopeFilter.languages.length > 1 && counted(scopeFilter.languages.length, "language"),
    counted(view.metrics.length, "metric"),
    frame.shard && `only part ${frame.shard.index} of ${frame.shard.count} of the run`,
  ];
  const filter = [language?.text, group?.text, chosenText(systemFilter)].filter(Boolean).join(" · ");
  const section = (id: string, title: string, ...children: ComponentChildren[]) => (
    <Section key={id} id={id} title={set === undefined ? title : `${title} on ${oneLine(set)}`} filter={filter}>
      {children}
    </Section>
  );
  const filters = (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be laid out as a row that shrinks.
    <div class="controls filters" role="group" aria-label="Filters">
      <ScopeMenus filter={scopeFilter} scopes={scopes} />
      {set === undefined && <SystemBoxes {...systemFilter} />}
    </div>
  );
  const summary = sizes.filter(Boolean).join(" · ");
  if (view.systems.length === 0)
    return {
      summary,
      links: [],
      sections: [filters, <p class="notice">None of the chosen systems has these samples.</p>],
    };

  const charts = chartsOf(view);
  const narrower = group ? [] : [...(language ? [] : scopeFilter.languages), ...scopeFilter.groups];
  const links = [
    <Link to={{ at: "scores" }}>Scores</Link>,
    charts.length > 0 && <Link to={{ at: "charts" }}>Charts</Link>,
    data.samples.length > 0 && <Link to={{ at: "samples" }}>Samples</Link>,
    <Link to={{ at: "method" }} class={warnings.length > 0 ? "alert" : undefined}>
      {warnings.length > 0 ? counted(warnings.length, "warning") : "Signatures"}
    </Link>,
  ];
  const sections = [
    filters,
    view.metrics.length > 0 && section("verdict", "Verdict", <Verdict {...view} warnings={frame.warnings} />),
    section(
      "scores",
      "Scores",
      <ScoreTables tables={tables} plots={view} />,
      <div class="beside">
        {hasPairs(view) && <PairGrid plots={view} />}
        {narrower.length > 0 && view.metrics.length > 0 && <Breakdown view={view} choices={narrower} />}
      </div>,
    ),
    charts.length > 0 && section("charts", "Charts", <div class="figures">{charts}</div>),
    data.samples.length > 0 && section("samples", "Samples", <SampleBrowser view={view} clips={data.clips} />),
    section("method", "Warnings, coverage and signatures", <Method view={view} warnings={warnings} />),
  ];
  return { summary, links, sections };
}
