import type { Finding } from "@openstbench/core";
import { own } from "../../src/numbers.ts";
import type { PageOutput } from "../../src/page-types.ts";
import { oneLine } from "../../src/terminal-text.ts";
import type { PlottedMetric } from "../view/plotted.ts";
import type { Fault } from "./passage.tsx";

/** The stretches that metrics found wrong in a system's text, or in the transcript of its speech. */
export function faultsIn(output: PageOutput | null | undefined, part: "hypothesis" | "transcript"): Fault[] {
  const text = output?.[part] ?? "";
  // An `asr-` metric sees the transcript without the space before it.
  const lead = part === "transcript" ? text.length - text.trimStart().length : 0;
  const toUnits = (codePoints: number) => lead + [...text.slice(lead)].slice(0, codePoints).join("").length;
  return Object.entries(output?.findings ?? {})
    .filter(([id]) => id.startsWith("asr-") === (part === "transcript"))
    .flatMap(([, findings]) => findings)
    .flatMap(({ span, severity = "major" }) =>
      span ? { span: [toUnits(span[0]), toUnits(span[1])] as const, severity } : [],
    );
}

const Item = ({ kind, text, severity }: Finding) => (
  <li>
    <span class={severity && `fault ${severity}`}>{oneLine(kind)}</span>
    {text && ": "}
    <bdi>{oneLine(text)}</bdi>
  </li>
);

/** In words too, since a mark's colour and line do not reach every reader. */
export function Findings({ output, metrics }: { output: PageOutput; metrics: readonly PlottedMetric[] }) {
  const listed = metrics.filter(({ id }) => own(output.findings, id));
  return (
    <>
      {listed.map(({ id, label }) => (
        <ul class="scores findings" aria-label={`Found by ${label}`}>
          <li>
            <b>{label}</b>
          </li>
          {own(output.findings, id)!.map(Item)}
        </ul>
      ))}
    </>
  );
}
