import type { Sample } from "@openstbench/core";
import { groupedBy, optionWord } from "@openstbench/core/internal";
import { recordingName } from "@openstbench/latency";
import type { Output } from "../assemble.ts";
import { findMistakes } from "../checks/mistakes.ts";
import type { Column } from "../column.ts";
import { joinPieces } from "../formats/join-pieces.ts";
import type { GivenInput } from "../inputs.ts";
import { matchByKey } from "../pairing/keys.ts";
import { pairWith } from "../pairing/pair.ts";
import { keysOfColumn, keysOfRoster } from "../pairing/roster.ts";
import { readColumns } from "../read-column.ts";
import { hasCues, placeCuesIfPossible } from "../subtitles/place-cues.ts";
import { cut, minWer, signatureOfCut } from "./cut.ts";
import { type LongForm, pairByName } from "./recordings.ts";

type Texts = Column<string | undefined>;

/** One text's lines in their own order, checked before cutting hides where they began. */
async function readLines(given: GivenInput, label: string, { recordings, reading }: LongForm): Promise<Texts> {
  const [column] = (await readColumns([given], undefined, reading)) as Texts[];
  const { ids, values } = column!;
  const { targetLang } = recordings[0]!.samples[0]!;
  const samples = values.map((hypothesis, index) => ({ id: ids?.[index] ?? String(index), hypothesis, targetLang }));
  reading.warnings.push(...findMistakes({ name: "", samples }, false));
  let size = values.length;
  while (!ids && !column!.spans && size > recordings.length && values[size - 1]?.trim() === "") size--;
  return { ...column!, label, values: values.slice(0, size) };
}

/** Cues and segments that say which recording they are from, as one text for each. */
function joinedByRecording(lines: Texts): Texts {
  const { label, values, spans } = lines;
  if (spans === undefined) return lines;
  const groups = groupedBy([...values.keys()], (index) => spans[index]!.recording);
  const texts = [...groups.values()].map((indices) => joinPieces(indices.map((index) => values[index] ?? "")));
  return { label, values: texts, ids: [...groups.keys()], pairing: "folder", isOutput: true };
}

/** A text for each recording, if that is what the lines are. */
function textsOfRecordings(lines: Texts, longForm: LongForm): readonly (string | undefined)[] | undefined {
  const { byRecording, reading } = longForm;
  const whole = joinedByRecording(lines);
  const named = whole.ids?.some((id, position) => id !== String(position)) ? whole.ids : [];
  const byKey = whole.keys?.().find(({ role }) => role === "document" || role === "source-clip");
  const names = named.length > 0 || byKey === undefined ? named : byKey.names.map((name) => name ?? "");
  const byName = pairByName(whole, names.map(recordingName), longForm);
  if (byName || whole.values.length !== byRecording.ids.length) return byName;
  if (names.length === 0 || whole.values.length === 1) return whole.values;
  return pairWith(byRecording, whole, reading).values;
}

/** The lines in the test set's order, if they name its sentences. Numbers may be a system's own, unless all agree. */
function textsOfSentences(lines: Texts, { bySentence, reading }: LongForm) {
  const shared = matchByKey(keysOfRoster(bySentence), keysOfColumn(lines));
  const isWhole = lines.values.length === bySentence.ids.length && !shared?.matches.includes(-1);
  if (shared === undefined || !(isWhole || (shared.isSure && !lines.spans))) return undefined;
  return pairWith(bySentence, lines, reading).values;
}

/** Unsegmented text as a text for each sentence. It has a line for each recording, or says which one a line is from. */
export async function cutText(given: GivenInput, index: number, longForm: LongForm): Promise<Output> {
  const { recordings, inputs, reading } = longForm;
  const label = typeof given.input === "string" ? given.input : `${given.field.name}-${index + 1}`;
  const lines = await readLines(given, label, longForm);
  const method = inputs.resegmenter === "soft" ? "soft" : minWer(inputs);
  const sentences = recordings.flatMap(({ samples }) => samples);
  const timeLine = { testSet: sentences, spans: recordings.flatMap(({ spans }) => spans) };
  const cues = hasCues(given, lines) ? placeCuesIfPossible(timeLine, lines, reading) : undefined;
  const partsOf = (text: string | undefined, samples: readonly Sample[]): (string | undefined)[] =>
    text === undefined ? samples.map(() => undefined) : cut(text, samples, method, inputs.latencyUnit).parts;
  const outputOf = (values: readonly unknown[], origin?: string) => {
    return { ...given, input: label, isRecorded: true, values, cues, origins: { [given.field.name]: origin } };
  };

  const mayBeSentences = sentences.length > recordings.length && !(lines.spans && inputs.resegmenter);
  const bySentence = mayBeSentences ? textsOfSentences(lines, longForm) : undefined;
  const texts = bySentence ? undefined : textsOfRecordings(lines, longForm);
  const inOrder = bySentence ?? lines.values;
  if (!texts && inOrder.length === sentences.length && inputs.resegmenter === undefined) {
    const message = `${label} has a line for each sentence, and was left as it is. ${optionWord("resegmenter")} cuts it anew.`;
    reading.warnings.push({ code: "already-segmented", message });
    return outputOf(inOrder);
  }
  const isAcrossRecordings = !texts && recordings.length > 1;
  if (isAcrossRecordings) {
    const message = `${label} has ${inOrder.length} lines for ${recordings.length} recordings, so it was cut as one text.`;
    reading.warnings.push({ code: "no-recording-boundaries", message });
  }
  const parts = texts
    ? recordings.flatMap(({ samples }, i) => partsOf(texts[i], samples))
    : partsOf(inOrder.join(" "), sentences);
  return outputOf(parts, signatureOfCut(method, inputs.latencyUnit, sentences[0]!.targetLang, isAcrossRecordings));
}
