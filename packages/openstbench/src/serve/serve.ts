import { InputError } from "@openstbench/core";
import { isPauseDue, pause } from "@openstbench/engine/internal";
import type { Scorer } from "../scorer/open-scorer.ts";
import { MAX_PENDING_SAMPLES, Pending } from "../scorer/pending.ts";
import { linesOf } from "./lines.ts";
import {
  answerLine,
  CANCELLED,
  errorLine,
  type Id,
  type Languages,
  type Message,
  messageIn,
  requestIn,
} from "./protocol.ts";

export type Serving = {
  readonly scorer: Scorer;
  readonly languages: Languages;
  readonly input: AsyncIterable<Buffer>;
  /** Settles once the reader can take more. */
  write(line: string): Promise<void>;
};

/** Answers each line of `input`, and ends once that has ended and all are answered. */
export async function serve({ scorer, languages, input, write }: Serving): Promise<void> {
  const pending = new Pending();
  const underWay = new Map<Id, AbortController>();
  let allAnswered: Promise<unknown> = Promise.resolve();

  async function answerTo(message: Message, lineNumber: number): Promise<string> {
    const { id } = message;
    if (id !== undefined && underWay.has(id)) {
      const problem = `the id ${JSON.stringify(id)} belongs to a request that is not yet answered`;
      return errorLine(id, lineNumber, new InputError({ problem, remedy: "Give each request its own id." }));
    }
    const controller = new AbortController();
    if (id !== undefined) underWay.set(id, controller);
    try {
      return answerLine(id, await scorer.score({ ...requestIn(message, languages), signal: controller.signal }));
    } catch (error) {
      return errorLine(id, lineNumber, error);
    } finally {
      if (id !== undefined) underWay.delete(id);
    }
  }

  /** With no room it stops reading, so a file of any length can be piped in. */
  async function start(id: Id | undefined, samples: number, answer: () => Promise<string>): Promise<void> {
    await pending.untilRoomFor(samples, MAX_PENDING_SAMPLES);
    const earlier = allAnswered;
    const answered = pending.during(samples, async () => {
      const line = await answer();
      // Without an id, only its place tells whose answer it is.
      if (id === undefined) await earlier;
      await write(line);
    });
    allAnswered = answered.then(() => earlier);
  }

  async function take(line: Buffer | null, lineNumber: number): Promise<void> {
    let message: Message | undefined;
    try {
      message = messageIn(line);
    } catch (error) {
      return start(undefined, 1, async () => errorLine(undefined, lineNumber, error));
    }
    if (message === undefined) return;
    if (message.cancel !== undefined) return underWay.get(message.cancel)?.abort(CANCELLED);
    const samples = Array.isArray(message.samples) ? message.samples.length : 0;
    await start(message.id, Math.max(1, samples), () => answerTo(message, lineNumber));
  }

  let lineNumber = 0;
  for await (const line of linesOf(input)) {
    await take(line, ++lineNumber);
    if (isPauseDue()) await pause(undefined);
  }
  await allAnswered;
}
