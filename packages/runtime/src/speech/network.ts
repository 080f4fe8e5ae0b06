import { InputError } from "@openstbench/core";
import { disposable } from "@openstbench/core/internal";
import type { Graph, Value } from "../graph/graph.ts";
import { type Data, openSession, type Session } from "../graph/session.ts";
import { type FrontEndKeys, openFrontEnd } from "./waveform-front-end.ts";

/** Attention's time grows with the square of the length, and cutting a clip would change its score. */
export const MAX_SPEECH_SECONDS = 360;

export interface SpeechNetwork<Output extends string> {
  /** Takes one whole clip at 16 kHz: these models have no mask, so clips cannot share a batch. */
  run(samples: Float32Array): Promise<Record<Output, Float32Array>>;
  close(): Promise<void>;
}

/** Declares the outputs from the front end's frames, [1, T, width], and says how to feed any other inputs. */
type Describe = (frames: Value, width: number) => (length: number) => Record<string, Data>;

/** A convolutional front end, whose keys start with `prefix`, followed by the graph `g`. */
export async function openSpeechNetwork<Output extends string>(
  g: Graph,
  { prefix, keys }: { readonly prefix: string; readonly keys: FrontEndKeys },
  describe: Describe,
): Promise<SpeechNetwork<Output> & AsyncDisposable> {
  const frontEnd = await openFrontEnd(g.checkpoint.within(prefix), keys, g.settings);
  try {
    const feedsFor = describe(g.input("frames", "float32", [1, "frames", frontEnd.width]), frontEnd.width);
    const session = await openSession(g);
    return disposable<SpeechNetwork<Output>>({
      async run(samples) {
        const frames = await frontEnd.encode(samples);
        return runFinite<Output>(session, { frames, ...feedsFor(frames.dims[1]!) });
      },
      async close() {
        await Promise.all([frontEnd.close(), session.close()]);
      },
    });
  } catch (error) {
    await frontEnd.close();
    throw error;
  }
}

/** Runs a session on one clip. NaN or infinity in an output costs that clip, and never reaches a score. */
export async function runFinite<Output extends string>(session: Session, feeds: Record<string, Data>) {
  const outputs = Object.entries(await session.run(feeds)).map(([name, { data }]) => [name, data] as const);
  if (outputs.every(([, data]) => data.every(Number.isFinite)))
    return Object.fromEntries(outputs) as Record<Output, Float32Array>;
  throw new InputError({
    skipped: "no-finite-output",
    problem: "the model's output for the clip is not a number",
    remedy: "Check that the samples lie within [-1, 1], and that the checkpoint holds no NaN.",
  });
}
