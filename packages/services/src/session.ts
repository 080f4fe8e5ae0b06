// One sample's session with any vendor: set it up, feed it, take down what it says, and hang up.
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { type AgentOutput, toPcm16 } from "@openstbench/streaming";
import {
  badOutput,
  type Driver,
  type Job,
  NORMAL_CLOSURE,
  type Recording,
  record,
  type TimeLimit,
  withoutLastWait,
} from "@openstbench/streaming/internal";
import { Failures } from "./failures.ts";
import { Line } from "./line.ts";
import { NOT_THE_PROTOCOL } from "./message.ts";
import { Patience } from "./patience.ts";
import { SpeechDecoder } from "./speech.ts";
import type { Dialogue, Meaning, Order, Vendor } from "./vendor.ts";

const SETUP_MS = 20_000;
const PATIENCE_STEP_MS = 100;
/** On top of one for each millisecond of the source. A few huge messages would slip under the limit on their count. */
const MOST_CHARACTERS = 20_000;
/** A shorter value, such as a version in a query or the `none` that a local server takes for a key, is no secret. */
const SHORTEST_SECRET = 12;

export type Access = { readonly vendor: Vendor; readonly url: URL; readonly key: string };

/** A gateway's address may carry secrets of its own. */
function secretsOf({ url, key }: Access, { model }: Order): string[] {
  const inQuery = [...url.searchParams.values()].filter((value) => value !== model && value.length >= SHORTEST_SECRET);
  return [key, url.password, ...inQuery];
}

type Sample = Parameters<Driver>[0];

class Session {
  readonly #vendor: Vendor;
  readonly #wantsSpeech: boolean;
  readonly #feed: Sample["feed"];
  readonly #signal: AbortSignal;
  readonly #dialogue: Dialogue;
  readonly #failures: Failures;
  readonly #line: Line;
  readonly #speech = new SpeechDecoder();
  readonly #patience = new Patience();
  #started = false;
  #leaving = false;
  #characters = 0;

  constructor(access: Access, order: Order, { feed, context: { signal } }: Sample) {
    signal.throwIfAborted();
    const { vendor, url, key } = access;
    this.#vendor = vendor;
    this.#wantsSpeech = order.wantsSpeech;
    this.#feed = feed;
    this.#signal = signal;
    this.#dialogue = vendor.begin(order);
    this.#failures = new Failures(secretsOf(access, order));
    this.#line = new Line({
      url,
      headers: vendor.headers(key),
      opening: this.#dialogue.opening,
      failures: this.#failures,
      failureOnClose: (code, reason) => this.#failureOnClose(code, reason),
    });
    signal.addEventListener("abort", () => this.#line.close(signal.reason));
  }

  /** Nothing here waits but for the next message, so each output is timed as it arrives. */
  async *outputs(): AsyncIterable<AgentOutput> {
    const setupTimer = setTimeout(() => {
      if (!this.#started) this.#line.close(this.#failures.lost(`the service was not ready after ${SETUP_MS / 1000} s`));
    }, SETUP_MS);
    try {
      for await (const message of this.#line) {
        for (const meaning of this.#dialogue.read(message)) {
          if (meaning.kind === "done") return this.#checkWhole();
          if (meaning.kind === "failed") throw this.#failures.reported(meaning.said);
          if (meaning.kind === "leaving") this.#leaving = true;
          else if (meaning.kind === "ready") this.#start();
          // What comes before any of the source is no translation, and has no time.
          else if (this.#started) yield* meaning.kind === "speech" ? this.#hear(meaning) : this.#read(meaning);
        }
      }
    } finally {
      clearTimeout(setupTimer);
      this.#line.close();
    }
  }

  /** The sample's clock starts with the first request for a chunk, so setting up is no part of any time. */
  #start(): void {
    if (this.#started) return;
    this.#started = true;
    this.#sendSource().catch((error) => this.#line.close(error));
  }

  async #sendSource(): Promise<void> {
    for await (const { samples } of this.#feed)
      this.#line.send(this.#dialogue.audio(toPcm16(samples).toString("base64")));
    this.#line.send(this.#dialogue.closing);
    if (!this.#vendor.openEnded) return;
    const sourceEndMs = this.#feed.elapsedMs;
    // The time is read before `setImmediate`, which lets in any messages that came while this process was stalled.
    for (let nowMs = sourceEndMs; nowMs < this.#patience.endsAtMs(sourceEndMs); ) {
      await sleep(PATIENCE_STEP_MS, undefined, { signal: this.#signal });
      nowMs = this.#feed.elapsedMs;
      await setImmediate();
    }
    this.#line.close();
  }

  #hear({ base64, sampleRate }: Extract<Meaning, { kind: "speech" }>): AgentOutput[] {
    const audio = this.#speech.decode(base64, sampleRate);
    this.#patience.noteSpeech(audio, this.#feed.elapsedMs);
    return this.#wantsSpeech ? [{ audio }] : [];
  }

  #read({ kind, text }: Extract<Meaning, { text: string }>): AgentOutput[] {
    this.#patience.noteText(text, this.#feed.elapsedMs);
    this.#characters = text.length + (kind === "delta" ? this.#characters : 0);
    if (this.#characters > MOST_CHARACTERS + this.#feed.durationMs) {
      throw badOutput("the service writes without end", NOT_THE_PROTOCOL);
    }
    return [kind === "delta" ? { append: text } : { replace: text }];
  }

  #checkWhole(): void {
    if (!this.#feed.exhausted) throw this.#failures.lost("the service ended the session before the source had ended");
    this.#speech.finish();
  }

  #failureOnClose(code: number, reason: string): Error | undefined {
    const { openEnded, cutsAfterMs = Infinity } = this.#vendor;
    // A service with no message for its end can still say it this way.
    const isProperEnd = openEnded && code === NORMAL_CLOSURE && reason === "" && this.#feed.exhausted && !this.#leaving;
    return isProperEnd ? undefined : this.#failures.closed(code, reason, this.#feed.elapsedMs > cutsAfterMs);
  }
}

/** Masking would change the translation, and a key may be spread over many deltas. */
function refuseQuotedKey({ text = "", trace }: Recording, secrets: readonly string[]): void {
  const stored = [text, ...(trace.erasures ?? []).map((erasure) => erasure.text)].join("");
  if (secrets.some((secret) => secret.length >= SHORTEST_SECRET && stored.includes(secret))) {
    throw badOutput("the service's text holds the key, so it is not kept", NOT_THE_PROTOCOL);
  }
}

export async function recordSession(access: Access, order: Order, job: Job, limit: TimeLimit): Promise<Recording> {
  const whole = await record((sample) => new Session(access, order, sample).outputs(), job, limit);
  refuseQuotedKey(whole, secretsOf(access, order));
  // A service works while it is being fed, so its computing time is unknown even if it answered only at the end.
  const { computeMs: _, ...trace } = whole.trace;
  const recording = { ...whole, trace };
  return access.vendor.openEnded ? withoutLastWait(recording) : recording;
}
