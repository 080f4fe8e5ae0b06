import { readSpeech, type Speech, takeClip } from "@openstbench/audio/internal";
import { type AudioLike, isOpenSTBenchError } from "@openstbench/core";

const FULL_SCALE = 32768;

/**
 * A clip as ffmpeg hands it to openai-whisper: mono, 16 kHz, 16 bits. `undefined` for a clip with no sound at all,
 * which no recogniser is asked about, since Whisper makes up words for it.
 */
export async function hear(clip: AudioLike, maxSeconds?: number): Promise<Speech | undefined> {
  try {
    const { samples, warnings } = await readSpeech(await takeClip(clip), { resampler: "ffmpeg", maxSeconds });
    const level = (sample: number) => Math.max(-FULL_SCALE, Math.min(FULL_SCALE - 1, Math.round(sample * FULL_SCALE)));
    return {
      samples: samples.map((sample) => level(sample) / FULL_SCALE),
      // Recognisers are trained on telephone speech too.
      warnings: warnings.filter(({ code }) => code !== "narrow-band"),
    };
  } catch (error) {
    if (isOpenSTBenchError(error) && error.fault.skipped === "silent-audio") return undefined;
    throw error;
  }
}
