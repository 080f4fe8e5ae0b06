// Logs that give a text and one time per unit, without saying which unit.

import type { TextOutput } from "@openstbench/core";
import { defined } from "@openstbench/core/internal";
import { isSpace, piecesOf, splitUnits } from "../units.ts";
import type { FileRecord } from "./records.ts";

/** Words; characters, as SimulEval times them; or characters and spaces, as OmniSTEval does. */
export type Timing = "word" | "char" | "char-and-space";

export type TimedKeys = { readonly delays: string; readonly elapsed: string };

const NOUNS = { word: "words", char: "characters", "char-and-space": "characters and spaces" };

const countIn = (text: string, timing: Timing) =>
  (timing === "char-and-space" ? [...text] : splitUnits(text, timing)).length;

/** The timing that fits most lines, so that one faulty line is refused even where it happens to fit another. */
export function timingOf(records: readonly FileRecord[], keys: TimedKeys): Timing {
  const misfits = (timing: Timing) =>
    records.filter(({ fields: { prediction, [keys.delays]: delays } }) => {
      return typeof prediction === "string" && Array.isArray(delays) && countIn(prediction, timing) !== delays.length;
    }).length;
  let best: Timing = "word";
  let fewest = misfits(best);
  for (const timing of ["char", "char-and-space"] as const) {
    const count = fewest === 0 ? 0 : misfits(timing);
    if (count < fewest) [best, fewest] = [timing, count];
  }
  return best;
}

/** The computation-aware times of a line, if it has any: SimulEval writes zeros, or nothing, where it took none. */
export function elapsedOf(record: FileRecord, key: string, count: number): number[] | undefined {
  const elapsedMs = record.optional("numbers", key);
  if (elapsedMs === undefined || elapsedMs.every((time) => time === 0)) return undefined;
  if (elapsedMs.length === count) return elapsedMs;
  const problem = `"${key}" has ${elapsedMs.length} times for ${count} delays`;
  return record.fail(problem, "Give both lists one time per unit.");
}

export function timedText(record: FileRecord, keys: TimedKeys, timing: Timing): TextOutput {
  const text = record.text("prediction");
  const delays = text.trim() === "" ? (record.optional("numbers", keys.delays) ?? []) : record.numbers(keys.delays);
  const count = countIn(text, timing);
  if (count !== delays.length) {
    const instance = typeof record.fields.index === "number" ? `instance ${record.fields.index}` : "this instance";
    record.fail(
      `${instance} has ${delays.length} times for ${count} ${NOUNS[timing]}`,
      `Give "${keys.delays}" one time for each word of "prediction", or on every line one for each character.`,
    );
  }
  const loggedUnit = timing === "word" ? "word" : "char";
  const characters = timing === "char-and-space" ? [...text] : undefined;
  const ofUnits = (times: number[]) => (characters ? times.filter((_, i) => !isSpace(characters[i]!)) : times);
  const elapsedMs = elapsedOf(record, keys.elapsed, count);
  return defined({
    kind: "text",
    texts: piecesOf(text, loggedUnit),
    delays: ofUnits(delays),
    elapsedMs: elapsedMs && ofUnits(elapsedMs),
    loggedUnit,
  });
}
