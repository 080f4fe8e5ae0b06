import { formatSignature, type Sample } from "@openstbench/core";
import { type SpokenWord, shareMatched, spokenEnds } from "@openstbench/resegment/internal";
import { cut, minWer, signatureOfCut } from "./cut.ts";
import type { UncutRecording } from "./uncut.ts";

const SPOKEN_CUT = formatSignature("resegment", { cut: "spoken" }, 1);

/** Unrelated sentences share about a tenth of their words, and a fair translation half. */
const LEAST_SHARE_MATCHED = 0.2;

const textOf = (words: readonly SpokenWord[]) => words.map(({ text }) => text).join("");
const referenceOf = ({ references }: Sample) => references?.[0] ?? "";

function endsOf(words: readonly SpokenWord[], samples: readonly Sample[], { cutting, sentences }: UncutRecording) {
  const { targetLang } = samples[0]!;
  if (cutting.resegmenter === undefined) {
    const toSpeak = samples.map((sample, i) => ({ ...sentences[i]!, text: referenceOf(sample) }));
    return { ends: spokenEnds(words, toSpeak, targetLang), signature: SPOKEN_CUT };
  }
  const method = cutting.resegmenter === "soft" ? "soft" : minWer(cutting);
  const { ends } = cut(textOf(words), samples, method, cutting.latencyUnit);
  let [count, start] = [0, 0];
  const wordsBefore = (end: number) => {
    while (count < words.length && start < end) start += words[count++]!.text.length;
    return count;
  };
  return { ends: ends.map(wordsBefore), signature: signatureOfCut(method, cutting.latencyUnit, targetLang) };
}

/** For each sentence, how many of a track's words lie before its end. The words' texts, joined, are the transcript. */
export function cutWords(words: readonly SpokenWord[], samples: readonly Sample[], recording: UncutRecording) {
  const { ends, signature } = endsOf(words, samples, recording);
  const texts = ends.map((end, i) => textOf(words.slice(ends[i - 1] ?? 0, end)));
  const isDoubtful = shareMatched(texts, samples.map(referenceOf), samples[0]!.targetLang) < LEAST_SHARE_MATCHED;
  return { ends, signature, isDoubtful };
}
