import { type ResultWarning, type Run, type Score, skipIfLacking } from "@openstbench/core";
import { ALL_FIELDS, counted, firstFew, groupedBy, isOutputField } from "@openstbench/core/internal";
import { type AudioTally, sharedWarnings } from "@openstbench/report/internal";
import { say } from "./terminal.ts";

const MOST_NAMED = 5;
const MOST_SKIP_LINES = 10;
const MOST_SKIP_LINES_PER_SET = 4;

const listing = (names: readonly string[]) => firstFew(names, MOST_NAMED);

const naming = (ids: readonly string[]) => `sample${ids.length > 1 ? "s" : ""} ${listing(ids)}`;

/** Begins a line. In a suite it names the set. */
const lead = (kind: string, set: string | undefined) => (set === undefined ? `${kind}:` : `${kind}: ${set}:`);

export const unsaid = (warnings: readonly ResultWarning[], alreadySaid: readonly ResultWarning[]) =>
  warnings.filter(({ message }) => !alreadySaid.some((said) => said.message === message));

const linesOf = (warnings: readonly ResultWarning[]) =>
  sharedWarnings(warnings).map(({ message, systems, metrics, samples }) => {
    const about = [listing(systems), metrics.join(" "), samples.length && naming(samples)].filter(Boolean).join(", ");
    return `${message}${about && ` (${about})`}`;
  });

export function sayWarnings(warnings: readonly ResultWarning[], set?: string): void {
  for (const line of linesOf(warnings)) say(`${lead("warning", set)} ${line}`);
}

/** A warning that holds for several sets is said once. */
export function sayWarningsOfSets(bySet: readonly (readonly [string, readonly ResultWarning[]])[]): void {
  const lines = bySet.flatMap(([set, warnings]) => linesOf(warnings).map((line) => ({ set, line })));
  for (const [line, same] of groupedBy(lines, ({ line }) => line))
    say(`${lead("warning", same.map(({ set }) => set).join(", "))} ${line}`);
}

type Cause = { system: string; code: string; reason: string; ids: Set<string>; metrics: Set<string> };

/** Why a sample is skipped when its system gave no such output, and no fault is known. */
const PLAIN_LACKS = ALL_FIELDS.filter(({ name }) => isOutputField(name)).map(
  ({ name }) => skipIfLacking({ id: "" }, [name])!.reason,
);

/** A line per system and reason, with the metrics that it cost. */
export function saySkips({ samples }: Run, set?: string): void {
  const causes = new Map<string, Cause>();
  for (const { system, id, skipped } of samples) {
    for (const [metric, { skipped: code, reason }] of Object.entries(skipped ?? {})) {
      if (code === "not-run") continue;
      const key = `${system}\n${reason}`;
      const cause = causes.get(key) ?? { system, code, reason, ids: new Set<string>(), metrics: new Set<string>() };
      cause.ids.add(id);
      cause.metrics.add(metric);
      causes.set(key, cause);
    }
  }
  // A suite mixes kinds of system on purpose, and its table shows what a kind never gives.
  const isOfItsKind = ({ system, code, reason, ids }: Cause) =>
    (PLAIN_LACKS.includes(reason) || /^not-(text|speech)-output$/.test(code)) &&
    samples.every((sample) => sample.system !== system || ids.has(sample.id));
  const said = [...causes.values()].filter((cause) => set === undefined || !isOfItsKind(cause));
  const mostLines = set === undefined ? MOST_SKIP_LINES : MOST_SKIP_LINES_PER_SET;
  for (const { system, reason, ids, metrics } of said.slice(0, mostLines)) {
    say(`${lead("skipped", set)} ${system}, ${naming([...ids])}, in ${listing([...metrics])}: ${reason}`);
  }
  const more = said.length - mostLines;
  const where = set === undefined ? "--out writes them all to samples.jsonl" : `${set}/samples.jsonl has them all`;
  if (more > 0) say(`${lead("skipped", set)} ${counted(more, "more reason")}; ${where}`);
}

/** Says why metrics could not run or scored nothing, and whether there were any. */
export function sayFailures({ result }: Run, set?: string): boolean {
  const metricsByReason = new Map<string, string[]>();
  for (const id of Object.keys(result.metrics)) {
    const scores = result.systems.map((system) => system.scores[id]!);
    // A system that always waits for the end of the source has no YAAL. That is a finding, not a fault.
    const isEmpty = ({ scored, skipped }: Score) => scored === 0 && !("no-simultaneous-output" in skipped);
    const scoredNothing = result.shard === undefined && scores.every(isEmpty);
    const reason = (scores.find(({ failed }) => failed) ?? (scoredNothing ? scores[0] : undefined))?.reason;
    if (reason !== undefined) metricsByReason.set(reason, [...(metricsByReason.get(reason) ?? []), id]);
  }
  for (const [reason, ids] of metricsByReason) say(`${lead("error", set)} ${ids.join(", ")} could not run: ${reason}`);
  return metricsByReason.size > 0;
}

/** A sender would otherwise learn it from the reader. */
export function sayLinkedAudio({ clips, linked, neededBytes }: AudioTally): void {
  if (linked === 0) return;
  const remedy = `--audio-budget ${Math.ceil(neededBytes / 1e5) / 10} would embed all.`;
  say(
    `note: the page only links to ${linked} of ${counted(clips, "clip")}, which will not play in a mailed copy. ${remedy}`,
  );
}

export const sayFigures = (folder: string, names: readonly string[]) =>
  say(names.length > 0 ? `Figures in ${folder}: ${listing(names)}` : "No figures, as no metric has a score.");
