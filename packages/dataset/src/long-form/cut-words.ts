import { formatSignature, type Sample } from "@openstbench/core";
import { type SpokenWord, spokenEnds } from "@openstbench/resegment/internal";
import { cut, minWer, signatureOfCut } from "./cut.ts";
import type { UncutRecording } from "./uncut.ts";

const SPOKEN_CUT = formatSignature("resegment", { cut: "spoken" }, 1);

/** For each sentence, how many of a track's words lie before its end. The words' texts, joined, are the transcript. */
export function cutWords(words: readonly SpokenWord[], samples: readonly Sample[], cutting: UncutRecording["cutting"]) {
  const { targetLang } = samples[0]!;
  if (cutting.resegmenter === undefined) {
    const sentences = samples.map(({ references }) => references?.[0] ?? "");
    return { ends: spokenEnds(words, sentences, targetLang), signature: SPOKEN_CUT };
  }
  const method = cutting.resegmenter === "soft" ? "soft" : minWer(cutting);
  const { ends } = cut(words.map(({ text }) => text).join(""), samples, method, cutting.latencyUnit);
  let [count, start] = [0, 0];
  const wordsBefore = (end: number) => {
    while (count < words.length && start < end) start += words[count++]!.text.length;
    return count;
  };
  return { ends: ends.map(wordsBefore), signature: signatureOfCut(method, cutting.latencyUnit, targetLang) };
}
