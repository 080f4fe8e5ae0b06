// What may be wrong with a track's sentences, as far as that shows once it is transcribed.
import type { Warning } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import type { SurveyedTrack } from "./survey.ts";
import type { LongTranscript } from "./transcripts.ts";
import { type HeardWord, wordsDuring } from "./words.ts";

/** Recognisers misplace a word now and then. */
const MOST_IN_PAUSES = { words: 5, share: 0.1 };

type Cut = { readonly early: readonly HeardWord[]; readonly isDoubtful: boolean };

export function doubtsAboutTranscript(transcript: LongTranscript, track: SurveyedTrack, cut: Cut): Warning[] {
  const { words, failures } = transcript;
  const doubts = [...transcript.warnings];
  const doubt = (code: string, message: string) => doubts.push({ code, message });
  if (failures.length > 0) {
    const message = `${failures.length} of ${track.pieces.length} pieces were not transcribed, and their sentences count as missing`;
    doubt("untranscribed", `${message}: ${failures[0]!.reason}`);
  }
  const inPauses = words.length - wordsDuring(words, track.speechMs).length;
  if (inPauses > Math.max(MOST_IN_PAUSES.words, MOST_IN_PAUSES.share * words.length)) {
    const message = `${inPauses} of ${words.length} words are so much quieter than the rest that they count as pauses, which spoils their clips and times.`;
    doubt("quiet-speech", `${message} Even out the track's loudness.`);
  }
  if (cut.early.length > 0) {
    doubt(
      "before-first-sentence",
      `Left out ${counted(cut.early.length, "word")}, spoken before the first sentence begins in the source.`,
    );
  }
  if (cut.isDoubtful) {
    const message = "Few of the words that were heard are in their references, so the cut into sentences is a guess.";
    doubt("doubtful-cut", `${message} Check the track and the language, or take a larger recogniser.`);
  }
  return doubts;
}
