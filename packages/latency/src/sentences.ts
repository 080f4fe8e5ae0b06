import { type CutMethod, InputError, type TextOutput, type Trace } from "@openstbench/core";
import { defined } from "@openstbench/core/internal";
import { repairElapsed } from "./clocks.ts";
import { firstAtLeast } from "./metrics/atd.ts";
import type { SentenceSpan } from "./segmentation.ts";

/** One way of cutting a trace's `texts`, joined with nothing: where each sentence's part ends. */
export type TextCut = { readonly method: CutMethod; readonly ends: readonly number[] };

/** For each sentence, the pieces of the output that fall to it, as their index and their text. A cut may split one. */
function piecesBySentence(texts: readonly string[], ends: readonly number[]): [number, string][][] {
  const sentences = ends.map((): [number, string][] => []);
  let [position, sentence] = [0, 0];
  for (const [index, text] of texts.entries()) {
    if (text === "") sentences[sentence]!.push([index, text]);
    for (let rest = text; rest !== ""; ) {
      while (position >= ends[sentence]! && sentence < ends.length - 1) sentence++;
      const taken = position < ends[sentence]! ? rest.slice(0, ends[sentence]! - position) : rest;
      sentences[sentence]!.push([index, taken]);
      position += taken.length;
      rest = rest.slice(taken.length);
    }
  }
  return sentences;
}

function cutOutput(output: TextOutput, ends: readonly number[], offsetsMs: readonly number[]): TextOutput[] {
  return piecesBySentence(output.texts, ends).map((pieces, sentence) => {
    const shift = (times: readonly number[]) => pieces.map(([index]) => times[index]! - offsetsMs[sentence]!);
    return defined({
      ...output,
      texts: pieces.map(([, text]) => text),
      delays: shift(output.delays),
      elapsedMs: output.elapsedMs && shift(output.elapsedMs),
      repairedElapsedMs: output.repairedElapsedMs && shift(output.repairedElapsedMs),
    });
  });
}

/** Erased text is not in the output that was cut, so an erasure goes by its time: to the last sentence begun. */
function erasuresBySentence({ erasures = [] }: Trace, offsetsMs: readonly number[]) {
  const bySentence = offsetsMs.map((): (typeof erasures)[number][] => []);
  for (const { text, delay } of erasures) {
    const sentence = Math.max(0, firstAtLeast(offsetsMs, delay) - 1);
    bySentence[sentence]!.push({ text, delay: delay - offsetsMs[sentence]! });
  }
  return bySentence;
}

/** Turns the trace of a whole recording into one for each of its sentences. The first cut gives their `output`. */
export function sentenceTraces(
  trace: Trace,
  spans: readonly SentenceSpan[],
  cuts: readonly [TextCut, ...TextCut[]],
): Trace[] {
  const { output } = trace;
  const name = spans[0]?.recording ?? "";
  if (output.kind !== "text" || trace.sourceType !== "speech" || trace.sentence !== undefined) {
    const problem = `the trace of ${JSON.stringify(name)} is not that of a whole recording, from speech to text`;
    throw new InputError({ problem, remedy: "Score it without a segmentation." });
  }
  const lacksTimes = spans.some(({ offsetMs, durationMs }) => offsetMs === undefined || durationMs === undefined);
  if (spans.length === 0 || lacksTimes) {
    const remedy = "Give each sentence an offset and a duration.";
    throw new InputError({ problem: "the segmentation has no times", remedy });
  }
  const offsetsMs = spans.map(({ offsetMs }) => offsetMs!);
  const endMs = spans.reduce((latest, span) => Math.max(latest, span.offsetMs! + span.durationMs!), 0);
  const repairable = trace.clock === "cumulative" && output.elapsedMs;
  const whole = repairable ? { ...output, repairedElapsedMs: repairElapsed(output.delays, repairable) } : output;
  const [first, ...others] = cuts.map(({ method, ends }) => ({ method, outputs: cutOutput(whole, ends, offsetsMs) }));
  const erasures = erasuresBySentence(trace, offsetsMs);
  return spans.map(({ offsetMs, durationMs }, i) =>
    defined({
      ...trace,
      sourceLength: durationMs,
      output: first!.outputs[i]!,
      erasures: trace.erasures && erasures[i],
      sentence: {
        cut: first!.method,
        otherCuts: Object.fromEntries(others.map(({ method, outputs }) => [method, outputs[i]])),
        offsetMs,
        untilEndMs: endMs - offsetMs!,
        recording: defined({ name, durationMs: trace.sourceLength, sentences: spans.length }),
      },
    }),
  );
}
