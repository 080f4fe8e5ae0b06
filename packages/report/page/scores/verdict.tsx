/** What the page opens with: per dimension, who leads and whether that is more than chance. */
import type { Result, Score } from "@openstbench/core";
import { groupedBy, signOf } from "@openstbench/core/internal";
import { fixed, pText } from "../../src/numbers.ts";
import { DIMENSION_NAMES } from "../../src/score-table.ts";
import { oneLine } from "../../src/terminal-text.ts";
import { Card, listing, Name } from "../layout.tsx";
import { type Lead, leadOf } from "../view/lead.ts";
import { type Plots, type PlottedMetric, withUnit } from "../view/plotted.ts";
import type { ShownSystem } from "../view/systems.ts";

const BADGES: Readonly<Record<Lead["kind"], string>> = {
  significant: "Wins",
  "not-significant": "Ahead, not significant",
  "not-tested": "Ahead, not tested",
  equal: "Tied",
  alone: "No rival",
};

const MOST_NAMED = 3;

type Judged = { systems: readonly ShownSystem[]; metric: PlottedMetric };

/** The leader against the runner-up. */
function marginText({ systems, metric }: Judged, { kind, leader, runnerUp }: Lead): string | undefined {
  if (runnerUp === undefined) return undefined;
  const rival = systems[runnerUp]!;
  if (kind === "equal") return `Level with ${rival.label}.`;
  const duel = metric.duelOf(systems[leader]!.name, rival.name);
  const gain = signOf(metric) * (duel?.difference ?? metric.drawn[leader]!.value - metric.drawn[runnerUp]!.value);
  // A pair is compared on the samples that count for both, where the order can be the other.
  const margin = `${withUnit(Math.abs(gain), metric)} ${gain < 0 ? "behind" : "ahead of"} ${rival.label}`;
  if (typeof duel?.p !== "number") return `${margin}${duel ? ` (no test: ${oneLine(duel.p)})` : ""}.`;
  if (kind === "not-tested") return `${margin} (${pText(duel.p)}).`;
  if (kind === "not-significant") return `${margin}, which could be chance (${pText(duel.p)}).`;
  return `${margin}, ${duel.isByForfeit ? "which leaves many more samples empty" : "which is significant"} (${pText(duel.p)}).`;
}

function whyNoVerdict({ systems, metric }: Judged): string {
  const reasonOf = (score: Score | undefined) =>
    score?.reason ?? (score?.incomplete ? `it ${score.incomplete}` : score?.noRank) ?? "it has no score";
  const byReason = [...groupedBy(systems, (system) => reasonOf(metric.scores[systems.indexOf(system)]))];
  const sentences = byReason.slice(0, MOST_NAMED).map(([reason, some]) => {
    const names = listing(
      some.map(({ short }) => short),
      MOST_NAMED,
    );
    return `${names}: ${oneLine(reason).replace(/\.$/, "")}.`;
  });
  return sentences.join(" ");
}

function LeadText({ systems, metric }: Judged) {
  const lead = leadOf(metric);
  const namesAspect = metric.aspect !== undefined && metric.aspect !== DIMENSION_NAMES[metric.dimension];
  const title = <b>{namesAspect ? `${metric.aspect} · ${metric.title}` : metric.title}:</b>;
  if (lead === undefined) {
    return (
      <div class="lead">
        <p class="muted">
          {title} no verdict. {whyNoVerdict({ systems, metric })}
        </p>
      </div>
    );
  }
  const named = (opening: string, places: readonly number[]) =>
    places.length > 0 &&
    `${opening} ${listing(
      places.map((at) => systems[at]!.short),
      MOST_NAMED,
    )}.`;
  const { value, interval } = metric.drawn[lead.leader]!;
  const isLone = systems.length === 1;
  const sentences = [
    isLone && interval && `95 % interval: ${interval.map((end) => fixed(end, metric.decimals)).join(" to ")}.`,
    marginText({ systems, metric }, lead),
    named(lead.kind === "equal" ? "Not beaten either:" : "Also not to be told from it:", lead.level.slice(1)),
    named("Not ranked:", lead.unranked),
  ];
  return (
    <div class="lead">
      <p class="figure">
        {title} {fixed(value, metric.decimals)}
      </p>
      {!isLone && (
        <p class="leader">
          <Name system={systems[lead.leader]!} /> <span class={`badge ${lead.kind}`}>{BADGES[lead.kind]}</span>
        </p>
      )}
      <p class="muted">{sentences.filter(Boolean).join(" ")}</p>
    </div>
  );
}

/** The dimension's other metrics may disagree, which is part of the verdict. */
function OtherMetrics({ systems, metrics }: Plots) {
  const outcomes = metrics.flatMap((metric) => {
    const lead = leadOf(metric);
    if (lead === undefined || lead.kind === "alone") return [];
    const name = systems[lead.leader]!.short;
    const outcome = { significant: `${name} wins`, "not-tested": `${name} is ahead` }[lead.kind as string];
    return [{ label: metric.label, outcome: outcome ?? "nobody wins" }];
  });
  const lines = [...groupedBy(outcomes, ({ outcome }) => outcome)].map(([outcome, some]) => (
    <li>
      {listing(
        some.map(({ label }) => label),
        MOST_NAMED,
      )}
      : {outcome}.
    </li>
  ));
  return lines.length > 0 ? <ul class="others muted">{lines}</ul> : null;
}

export function Verdict({ systems, metrics, warnings }: Plots & Pick<Result, "warnings">) {
  const cards = [...groupedBy(metrics, ({ dimension }) => dimension)].map(([dimension, all]) => {
    const isJudged = (metric: PlottedMetric) => leadOf(metric) !== undefined;
    const headlines = all.filter(({ isHeadline }) => isHeadline);
    // The filters may leave only systems that the usual metric does not cover.
    const shown = headlines.some(isJudged) ? headlines : [all.find(isJudged) ?? headlines[0] ?? all[0]!];
    return (
      <Card title={DIMENSION_NAMES[dimension]}>
        {shown.map((metric) => (
          <LeadText systems={systems} metric={metric} />
        ))}
        <OtherMetrics systems={systems} metrics={all.filter((metric) => !shown.includes(metric))} />
      </Card>
    );
  });
  // Under it nobody can win, however far ahead.
  const tooFewDraws = warnings.find(({ code }) => code === "too-few-draws");
  return (
    <>
      <div class="verdicts">{cards}</div>
      {tooFewDraws && <p class="notice">{oneLine(tooFewDraws.message)}</p>}
    </>
  );
}
