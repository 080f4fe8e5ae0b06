// Audio on a time line, read in one pass with little memory: how loud it is when, and stretches cut from it.
import type { AudioInput, Warning, Waveform } from "@openstbench/core";
import { concatenated, type TimeSpan } from "@openstbench/core/internal";
import { decodeInBlocks } from "./decode.ts";
import { clipFault, tooLong } from "./faults.ts";
import { MAX_CLIP_SECONDS } from "./formats/stream.ts";

/** A clip, and the moments at which parts of it are played. Between them there is silence. By default it starts at 0. */
export type PlayedAudio = {
  readonly audio: AudioInput;
  readonly cues?: readonly { readonly inClipMs: number; readonly playedMs: number }[];
};

export type Levels = {
  /** The mean square of each millisecond of the time line. */
  readonly powers: Float32Array;
  /** The length of the clip itself. */
  readonly clipMs: number;
  readonly warnings: readonly Warning[];
};

const SILENT_BLOCK = new Float32Array(2 ** 16);

const sampleAt = (ms: number, sampleRate: number) => Math.round((ms * sampleRate) / 1000);

/** Hands over the time line block by block, each with the number of samples before it. */
async function play(
  { audio, cues = [] }: PlayedAudio,
  take: (block: Waveform, before: number) => void | Promise<void>,
  signal?: AbortSignal,
) {
  if ((cues.at(-1)?.playedMs ?? 0) > MAX_CLIP_SECONDS * 1000) {
    throw clipFault(audio, { skipped: "too-long", ...tooLong(MAX_CLIP_SECONDS).fault });
  }
  let [read, played, nextCue, clipMs] = [0, 0, 0, 0];
  const { warnings = [] } = await decodeInBlocks(audio, async ({ samples, sampleRate }) => {
    signal?.throwIfAborted();
    const give = async (part: Float32Array) => {
      await take({ samples: part, sampleRate }, played);
      played += part.length;
    };
    for (let rest = samples; rest.length > 0; ) {
      const cue = cues[nextCue];
      const part = rest.subarray(0, cue && Math.max(0, sampleAt(cue.inClipMs, sampleRate) - read));
      await give(part);
      [read, rest] = [read + part.length, rest.subarray(part.length)];
      if (cue === undefined || rest.length === 0) break;
      const resumes = sampleAt(cue.playedMs, sampleRate);
      while (played < resumes) await give(SILENT_BLOCK.subarray(0, resumes - played));
      nextCue++;
    }
    clipMs = (read * 1000) / sampleRate;
  });
  return { clipMs, warnings };
}

export async function levelsOf(played: PlayedAudio, signal?: AbortSignal): Promise<Levels> {
  const parts: Float32Array[] = [];
  let [ms, sum, count] = [0, 0, 0];
  const clip = await play(
    played,
    ({ samples, sampleRate }, before) => {
      const powers: number[] = [];
      let last = sampleAt(ms + 1, sampleRate) - before - 1;
      for (let i = 0; i < samples.length; i++) {
        sum += samples[i]! ** 2;
        count++;
        if (i < last) continue;
        powers.push(sum / count);
        sum = count = 0;
        last = sampleAt(++ms + 1, sampleRate) - before - 1;
      }
      parts.push(Float32Array.from(powers));
    },
    signal,
  );
  if (count > 0) parts.push(Float32Array.of(sum / count));
  return { ...clip, powers: concatenated(parts) };
}

/**
 * Gives each excerpt, which is its stretches end to end, as soon as it is complete. Excerpts may come in any order and
 * overlap. One that lies past the end is empty.
 */
export async function cutExcerpts(
  played: PlayedAudio,
  excerpts: readonly (readonly TimeSpan[])[],
  take: (excerpt: Waveform, index: number) => void | Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  const waiting = excerpts
    .map((spans, index) => ({ spans, index, nextSpan: 0, parts: [] as Float32Array[] }))
    .filter(({ spans }) => spans.length > 0)
    .sort((a, b) => b.spans[0]![0] - a.spans[0]![0]);
  const open = new Set<(typeof waiting)[number]>();
  let rate = 0;
  await play(
    played,
    async ({ samples, sampleRate }, before) => {
      rate = sampleRate;
      const inBlock = (ms: number) => Math.max(0, sampleAt(ms, sampleRate) - before);
      while (waiting.length > 0 && inBlock(waiting.at(-1)!.spans[0]![0]) < samples.length) open.add(waiting.pop()!);
      for (const excerpt of open) {
        for (; excerpt.nextSpan < excerpt.spans.length; excerpt.nextSpan++) {
          const [startMs, endMs] = excerpt.spans[excerpt.nextSpan]!;
          excerpt.parts.push(samples.subarray(inBlock(startMs), inBlock(endMs)));
          if (inBlock(endMs) > samples.length) break;
        }
        if (excerpt.nextSpan < excerpt.spans.length) continue;
        open.delete(excerpt);
        await take({ samples: concatenated(excerpt.parts), sampleRate }, excerpt.index);
      }
    },
    signal,
  );
  for (const { parts, index } of [...open, ...waiting])
    await take({ samples: concatenated(parts), sampleRate: rate }, index);
}
