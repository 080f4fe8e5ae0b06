/** What lies behind the scores: warnings, coverage and signatures. */
import type { Result } from "@openstbench/core";
import { counted, groupedBy } from "@openstbench/core/internal";
import { own } from "../src/numbers.ts";
import { skipsText } from "../src/score-table.ts";
import { oneLine } from "../src/terminal-text.ts";
import { type SharedWarning, sharedWarnings } from "../src/warnings.ts";
import { Link } from "./address.tsx";
import { Fold } from "./controls.tsx";
import { Card, listing, systemsText } from "./layout.tsx";
import type { RunView } from "./view/run-view.ts";

const IDS_SHOWN = 10;

/** Each kind of warning once, with its wordings. Those of one kind often differ only in a file's name or a count. */
export const warningKinds = ({ warnings }: Result) => [...groupedBy(sharedWarnings(warnings), ({ code }) => code)];

function Wording({ warning: { message, systems, metrics, samples }, view }: { warning: SharedWarning; view: RunView }) {
  const where = [systemsText(systems, view.data.frame.names), metrics.join(", ")].filter(Boolean).map(oneLine);
  const links = samples
    .slice(0, IDS_SHOWN)
    .map((id, at) => [at > 0 && ", ", <Link to={{ sample: id, in: undefined, at: undefined }}>{oneLine(id)}</Link>]);
  const more = samples.length > IDS_SHOWN && ` and ${samples.length - IDS_SHOWN} more`;
  return (
    <>
      {oneLine(message)}{" "}
      <span class="muted">
        {[...where, ...(links.length > 0 ? ["samples "] : [])].join(" · ")}
        {links}
        {more}
      </span>
    </>
  );
}

type MethodProps = { view: RunView; warnings: ReturnType<typeof warningKinds> };

function Warnings({ view, warnings }: MethodProps) {
  const items = warnings.map(([code, [first, ...others]]) => {
    const systems = [...new Set(others.flatMap((warning) => warning.systems))];
    const list = () => (
      <ul>
        {others.map((warning) => (
          <li>
            <Wording warning={warning} view={view} />
          </li>
        ))}
      </ul>
    );
    const summary = `${others.length} more of this kind${systems.length > 0 ? `, on ${counted(systems.length, "system")}` : ""}`;
    return (
      <li>
        <code>{code}</code> <Wording warning={first!} view={view} />
        {others.length > 0 && <Fold name={`warning.${code}`} summary={summary} content={list} />}
      </li>
    );
  });
  return (
    <Card title={view.scope === view.data.scopes[0] ? "Warnings" : "Warnings, of the whole run"}>
      {items.length > 0 ? <ul class="warnings">{items}</ul> : <p class="muted">None.</p>}
    </Card>
  );
}

type Fact = { readonly system: string; readonly metric: string; readonly text: string };

/** Facts that several metrics of several systems share, each once. */
function shared(facts: readonly Fact[], view: RunView) {
  const ofSystems = [...groupedBy(facts, ({ metric, text }) => `${metric}\n${text}`).values()].map((same) => ({
    ...same[0]!,
    systems: same.map(({ system }) => system),
  }));
  return [...groupedBy(ofSystems, ({ systems, text }) => [text, ...systems].join("\n")).values()].map((same) => ({
    text: oneLine(same[0]!.text),
    metrics: same.map(({ metric }) => metric),
    systems: same[0]!.systems.length === view.systems.length ? [] : same[0]!.systems,
  }));
}

function Coverage({ view }: { view: RunView }) {
  const facts = view.metrics.flatMap(({ label, scores }) =>
    scores.map((score, at): Fact => {
      const skips = score && skipsText(score);
      const verdict = score?.incomplete ? ` No verdict: it ${score.incomplete}.` : "";
      const text = `${score?.scored ?? 0} of ${view.result.systems[at]!.samples} scored${skips ? `; skipped: ${skips}` : ""}.${verdict}`;
      return { system: view.systems[at]!.label, metric: label, text };
    }),
  );
  const items = shared(facts, view).map(({ text, metrics, systems }) => (
    <li>
      {text}{" "}
      <span class="muted">
        {systems.join(", ") || "Every system"} ·{" "}
        {metrics.length === view.metrics.length ? "every metric" : listing(metrics, 30)}
      </span>
    </li>
  ));
  return (
    <Card title="Coverage">
      <ul class="warnings">{items}</ul>
    </Card>
  );
}

function Signatures({ view }: { view: RunView }) {
  const whole = view.data.scopes[0]!.systems.filter(({ name }) => view.systems.some((it) => it.name === name));
  const entries = view.metrics.flatMap(({ id, label }) => {
    const signatureOf = ({ scores }: (typeof whole)[number]) => own(scores, id)?.signature;
    const kinds = [...groupedBy(whole.filter(signatureOf), signatureOf)];
    return kinds.map(([signature, systems]) => [
      <dt>{label}</dt>,
      <dd>
        <code>{oneLine(signature!)}</code>
        {kinds.length > 1 && <span class="muted"> {oneLine(systems.map(({ name }) => name).join(", "))}</span>}
      </dd>,
    ]);
  });
  return (
    <Card title="Signatures">
      <p class="muted">Two scores can be compared only if their signatures are equal.</p>
      {entries.length > 0 && <dl>{entries}</dl>}
    </Card>
  );
}

export const Method = ({ view, warnings }: MethodProps) => (
  <>
    <Warnings view={view} warnings={warnings} />
    <Coverage view={view} />
    <Signatures view={view} />
  </>
);
