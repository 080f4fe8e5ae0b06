// Clips that are too long for a server.
import { clipFault, isOpenAi, MODEL_SAMPLE_RATE, OPENAI_MOST_BYTES, type Speech } from "@openstbench/audio/internal";
import { type AudioLike, isOpenSTBenchError } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { hear } from "../hearing.ts";

const WAV_BYTES_PER_SECOND = 2 * MODEL_SAMPLE_RATE;
/** Rounding down leaves 6,400 bytes for the WAV's header and the other fields, which count too. */
const OPENAI_MOST_SECONDS = Math.floor(OPENAI_MOST_BYTES / WAV_BYTES_PER_SECOND);

export const remedyForLength = () =>
  `Cut it into shorter clips, use a Whisper on this machine, or give its transcript as ${optionWord("asrText")}.`;

/** The clip as it will be sent. One that OpenAI would refuse is refused here, where possible by its header alone. */
export async function hearFor(url: URL, clip: AudioLike): Promise<Speech | undefined> {
  if (!isOpenAi(url)) return hear(clip);
  return hear(clip, OPENAI_MOST_SECONDS).catch((error) => {
    if (!isOpenSTBenchError(error) || error.fault.skipped !== "too-long") throw error;
    const problem = `the clip is longer than ${OPENAI_MOST_SECONDS} s, so as 16 kHz WAV it is over the 25 MB that OpenAI takes`;
    throw clipFault(error.fault.file, { skipped: "too-long", problem, remedy: remedyForLength() });
  });
}
