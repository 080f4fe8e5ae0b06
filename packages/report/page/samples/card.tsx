import { groupedBy } from "@openstbench/core/internal";
import { normalizeLanguage } from "@openstbench/language-policy";
import { useMemo } from "preact/hooks";
import { own } from "../../src/numbers.ts";
import type { Clip, PageOutput, PageSample } from "../../src/page-types.ts";
import { oneLine } from "../../src/terminal-text.ts";
import { cardId, Link, useAddress } from "../address.tsx";
import type { TimelineView } from "../drawings/timeline.tsx";
import { Name } from "../layout.tsx";
import { type PlottedMetric, withUnit } from "../view/plotted.ts";
import type { RunSystem } from "../view/run-view.ts";
import { Findings, faultsIn } from "./findings.tsx";
import { MarkedText, Passage } from "./passage.tsx";
import { Row } from "./row.tsx";
import { Timeline } from "./timeline.tsx";
import { type Wording, wordingOf, wordsNotIn } from "./words.ts";

/** What all the cards of a list share. */
export type CardView = {
  readonly systems: readonly RunSystem[];
  readonly metrics: readonly PlottedMetric[];
  readonly sortedBy?: PlottedMetric;
  readonly clips: readonly Clip[];
  readonly timeline: TimelineView;
};

/** Beyond this many, a sample's scores are folded. */
const SCORES_SHOWN = 8;

function Scores({ output: { scores, skipped }, view: { metrics, sortedBy } }: { output: PageOutput; view: CardView }) {
  const { get, go } = useAddress();
  const scored = metrics.filter(({ id }) => typeof own(scores, id) === "number");
  const ordered = scored.toSorted((a, b) => Number(b === sortedBy) - Number(a === sortedBy));
  const isWhole = get("scores") === "all";
  const lost = metrics.filter(({ id }) => own(skipped, id) !== undefined);
  return (
    <>
      <ul class="scores">
        {ordered.slice(0, isWhole ? undefined : SCORES_SHOWN).map((metric) => (
          <li class={metric === sortedBy ? "sorted" : undefined}>
            {metric.label} <b>{withUnit(own(scores, metric.id), metric)}</b>
          </li>
        ))}
        {scored.length > SCORES_SHOWN && (
          <li>
            <button
              type="button"
              class="plain"
              onClick={() => go({ scores: isWhole ? undefined : "all" }, { replaces: true })}
            >
              {isWhole ? "Fewer" : `${scored.length - SCORES_SHOWN} more`}
            </button>
          </li>
        )}
      </ul>
      {[...groupedBy(lost, ({ id }) => own(skipped, id))].map(([reason, some]) => (
        <p class="muted">{`Not scored by ${some.map(({ label }) => label).join(", ")}: ${reason}`}</p>
      ))}
    </>
  );
}

/** The sample's texts, with the words that each has beyond the others. */
function markedTexts({ references = [], outputs }: PageSample, systems: readonly RunSystem[]) {
  const cut = (text: string | undefined) => (text === undefined ? undefined : wordingOf(text));
  const against = <Kind extends string>(own: Wording, others: readonly Wording[], kind: Kind) => ({
    text: own.text,
    marked: wordsNotIn(own, others),
    kind,
  });
  const models = references.map(wordingOf);
  const said = systems.map(({ place }) => [cut(outputs[place]?.hypothesis), cut(outputs[place]?.transcript)] as const);
  const shown = said.flatMap(([written, heard]) => written ?? heard ?? []);
  return {
    references: models.map((model) => against(model, shown, "missed")),
    outputs: said.map(([written, heard]) => ({
      written: written && against(written, models, "extra"),
      heard: heard && (written ? against(heard, [written], "misheard") : against(heard, models, "extra")),
    })),
  };
}

type CardProps = {
  sample: PageSample;
  view: CardView;
  /** Such as the gap that put the sample here. */
  remark?: string;
  /** Its id stands for a sample in another language too. */
  isIdShared: boolean;
};

export function SampleCard({ sample, view, remark, isIdShared }: CardProps) {
  const { id, source, sourceLang, targetLang, outputs } = sample;
  const { systems, clips } = view;
  const texts = useMemo(() => markedTexts(sample, systems), [sample, systems]);
  const facts = [
    [sourceLang, targetLang].filter(Boolean).join(" → "),
    ...Object.entries(sample.tags ?? {}).map(([key, value]) => `${key}: ${value}`),
  ];
  const outputRow = (system: RunSystem, at: number) => {
    const [output, { written, heard }] = [outputs[system.place], texts.outputs[at]!];
    return (
      <Row
        key={system.name}
        label={<Name system={system} />}
        clip={clips[output?.clip ?? -1]}
        clipLabel={`Output of ${system.label}`}
      >
        {written && <Passage language={targetLang} {...written} faults={faultsIn(output, "hypothesis")} />}
        {heard && (
          <div class="transcript">
            <span>Transcript</span>
            <Passage language={targetLang} {...heard} faults={faultsIn(output, "transcript")} />
          </div>
        )}
        {output && <Findings output={output} metrics={view.metrics} />}
        {output ? <Scores output={output} view={view} /> : <p class="muted">This system does not have the sample.</p>}
      </Row>
    );
  };
  const link = { sample: id, in: isIdShared ? normalizeLanguage(targetLang) : undefined, at: undefined };
  return (
    <article class="card" id={cardId(id)} tabIndex={-1}>
      <div class="heading">
        <h3 dir="auto">
          <MarkedText text={oneLine(id)} />
        </h3>
        <span class="facts">
          {facts.filter(Boolean).map((fact) => (
            <bdi>
              <MarkedText text={oneLine(fact)} />
            </bdi>
          ))}
        </span>
        <span class="end">
          {remark && <b class="remark">{remark}</b>}
          <Link to={link} label={`Link to ${oneLine(id)}`}>
            Link
          </Link>
        </span>
      </div>
      {(source !== undefined || sample.clip !== undefined) && (
        <Row label="Source" clip={clips[sample.clip ?? -1]} clipLabel="Source">
          {source !== undefined && <Passage text={source} language={sourceLang} />}
        </Row>
      )}
      {texts.references.length > 0 && (
        <Row label="Reference">
          {texts.references.map((reference) => (
            <Passage language={targetLang} {...reference} />
          ))}
        </Row>
      )}
      {systems.map(outputRow)}
      <Timeline sample={sample} systems={systems} view={view.timeline} />
    </article>
  );
}
