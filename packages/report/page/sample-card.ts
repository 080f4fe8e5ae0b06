import { fixed, own } from "../src/numbers.ts";
import type { PageOutput, PageSample } from "../src/page-types.ts";
import type { PlottedMetric } from "../src/plotted.ts";
import { oneLine } from "../src/terminal-text.ts";
import { type Chart, chart } from "./chart.ts";
import { button, type Child, div, el, muted } from "./dom.ts";
import { nameTag } from "./labels.ts";
import type { RunView } from "./run-view.ts";
import { timelineDrawing } from "./timeline.ts";
import { tokensOf, wordsNotIn } from "./words.ts";

export type CardView = {
  readonly systems: readonly number[];
  readonly sortedBy?: PlottedMetric;
  /** Such as the gap that put the sample here. */
  readonly remark?: string;
  readonly withComputation: boolean;
};

/** Beyond this many, a sample's scores are folded. */
const SCORES_SHOWN = 8;

/** The text, with the words that begin at `marked` set off. Neighbours share one mark. */
function passage(text: string, lang: string | undefined, kind = "", marked = new Set<number>()): HTMLElement {
  if (text.trim() === "") return muted("(empty)");
  const paragraph = el("p", { class: "passage", dir: "auto", lang: lang?.replace("_", "-") ?? "" });
  const tokens = marked.size > 0 ? tokensOf(text) : [{ text, index: 0 }];
  let mark: HTMLElement | undefined;
  tokens.forEach((token, position) => {
    const bridges = mark && token.text.trim() === "" && marked.has(tokens[position + 1]?.index ?? -1);
    if (marked.has(token.index) || bridges) mark ??= paragraph.appendChild(el("mark", { class: kind }));
    else mark = undefined;
    (mark ?? paragraph).append(token.text);
  });
  return paragraph;
}

function player({ clips }: RunView, clipNumber: number | undefined, label: string): Child {
  const clip = clips[clipNumber ?? -1];
  if (clip === undefined) return undefined;
  if (clip.url === undefined) return muted(`${oneLine(clip.name)} ${clip.problem}.`);
  const embedded = clip.url.startsWith("data:");
  const audio = el("audio", {
    controls: true,
    preload: embedded ? "metadata" : "none",
    src: clip.url,
    "aria-label": label,
  });
  const problem = embedded ? "This browser cannot play" : "Not in this page, and the link does not play:";
  audio.addEventListener("error", () => audio.replaceWith(muted(`${problem} ${oneLine(clip.name)}`)));
  audio.addEventListener("play", () => {
    for (const other of document.querySelectorAll("audio")) if (other !== audio) other.pause();
  });
  return audio;
}

function scoreList(
  { metrics }: RunView,
  { scores, skipped }: PageOutput,
  sortedBy: PlottedMetric | undefined,
): Child[] {
  const scored = metrics.filter(({ id }) => typeof own(scores, id) === "number");
  const ordered = scored.toSorted((a, b) => Number(b === sortedBy) - Number(a === sortedBy));
  const items = ordered.map((metric) => {
    const value = fixed(own(scores, metric.id), metric.decimals) + (metric.unit ? ` ${metric.unit}` : "");
    return el("li", { class: metric === sortedBy && "sorted" }, `${metric.label} `, el("b", {}, value));
  });
  const list = el("ul", { class: "scores" }, ...items.slice(0, SCORES_SHOWN));
  if (items.length > SCORES_SHOWN) {
    const rest = items.slice(SCORES_SHOWN);
    const unfold = button(`${rest.length} more`, () => more.replaceWith(...rest));
    const more = el("li", {}, unfold);
    list.append(more);
  }
  const labelsFor = (reason: string) => metrics.filter(({ id }) => own(skipped, id) === reason).map((m) => m.label);
  const reasons = [...new Set(Object.values(skipped ?? {}))];
  return [list, ...reasons.map((reason) => muted(`Not scored by ${labelsFor(reason).join(", ")}: ${reason}`))];
}

const row = (label: Child, audio: Child, ...content: Child[]) =>
  div("row", div("label", label), el("div", {}, ...content), audio);

/** Marks what is not in the closest of `models`. */
function differing(text: string, models: readonly string[], lang: string | undefined, kind: string): HTMLElement {
  const [fewest] = models.map((model) => wordsNotIn(text, model)).sort((a, b) => a.size - b.size);
  return passage(text, lang, kind, fewest);
}

function outputRow(run: RunView, sample: PageSample, system: number, sortedBy: PlottedMetric | undefined): HTMLElement {
  const { name } = run.systems[system]!;
  const output = sample.outputs[system];
  if (!output) return row(nameTag(run.systems, name), undefined, muted("This system does not have the sample."));
  const { hypothesis, transcript } = output;
  const { references = [], targetLang } = sample;
  const heard = (text: string) =>
    hypothesis === undefined
      ? differing(text, references, targetLang, "extra")
      : differing(text, [hypothesis], targetLang, "misheard");
  return row(
    nameTag(run.systems, name),
    player(run, output.clip, `Output of ${oneLine(name)}`),
    hypothesis !== undefined && differing(hypothesis, references, targetLang, "extra"),
    transcript !== undefined && div("transcript", el("span", {}, "Transcript"), heard(transcript)),
    ...scoreList(run, output, sortedBy),
  );
}

function referenceRow({ references = [], outputs, targetLang }: PageSample, systems: readonly number[]): Child {
  const texts = systems.flatMap((system) => outputs[system]?.hypothesis ?? outputs[system]?.transcript ?? []);
  const passages = references.map((reference) => {
    const [first = [], ...others] = texts.map((text) => wordsNotIn(reference, text));
    const missed = [...first].filter((index) => others.every((other) => other.has(index)));
    return passage(reference, targetLang, "missed", new Set(missed));
  });
  return passages.length > 0 && row("Reference", undefined, ...passages);
}

/** The card's timeline, if it has one, must be disposed of with it. */
export function sampleCard(
  run: RunView,
  sample: PageSample,
  view: CardView,
): { element: HTMLElement; timeline?: Chart } {
  const { id, source, sourceLang, targetLang, outputs } = sample;
  const traces = view.systems.flatMap((system) => {
    const trace = outputs[system]?.trace;
    return trace ? [{ system: run.systems[system]!, trace }] : [];
  });
  const withComputation = view.withComputation && traces.every(({ trace }) => trace.output.elapsedMs);
  const timeline = traces.length > 0 ? chart(`Timeline of ${id}`, timelineDrawing(traces, withComputation)) : undefined;
  const facts = [
    [sourceLang, targetLang].filter(Boolean).join(" → "),
    ...Object.entries(sample.tags ?? {}).map(([key, value]) => `${key}: ${value}`),
  ];
  const element = el(
    "article",
    { class: "card" },
    div(
      "heading",
      el("h3", { dir: "auto" }, oneLine(id)),
      el("span", { class: "facts" }, ...facts.map((fact) => fact !== "" && el("bdi", {}, oneLine(fact)))),
      view.remark && el("b", { class: "remark" }, view.remark),
    ),
    (source !== undefined || sample.clip !== undefined) &&
      row("Source", player(run, sample.clip, "Source"), source !== undefined && passage(source, sourceLang)),
    referenceRow(sample, view.systems),
    ...view.systems.map((system) => outputRow(run, sample, system, view.sortedBy)),
    timeline && row(div("stack", "Timeline", button("Save SVG", timeline.save)), undefined, timeline.element),
  );
  return { element, timeline };
}
