import { EventEmitter, on } from "node:events";
import type { IncomingMessage } from "node:http";
import { hangUp, shownUrl } from "@openstbench/streaming/internal";
import WebSocket from "ws";
import type { Failures } from "./failures.ts";
import { Message, NOT_THE_PROTOCOL } from "./message.ts";

/** Over four minutes of speech in one message. */
const LARGEST_MESSAGE_BYTES = 16 * 2 ** 20;
const LONGEST_REFUSAL = 8192;

export type LineOptions = {
  readonly url: URL;
  readonly headers: Record<string, string>;
  /** Sent as soon as the socket is open. */
  readonly opening: object;
  readonly failures: Failures;
  /** What it means that the server has hung up. Nothing, if that is a proper end. */
  failureOnClose(code: number, reason: string): Error | undefined;
};

/** A WebSocket as a stream of JSON messages. It ends by `close` or by a failure, after the messages that came before. */
export class Line implements AsyncIterable<Message> {
  readonly #socket: WebSocket;
  readonly #failures: Failures;
  readonly #events = new EventEmitter();
  readonly #frames = on(this.#events, "frame", { close: ["end"] });
  #ended = false;

  constructor({ url, headers, opening, failures, failureOnClose }: LineOptions) {
    this.#failures = failures;
    // Compression would put a queue between a message's arrival and its time stamp.
    this.#socket = new WebSocket(url, { headers, perMessageDeflate: false, maxPayload: LARGEST_MESSAGE_BYTES })
      .on("open", () => this.send(opening))
      .on("message", (data) => this.#events.emit("frame", String(data)))
      .on("unexpected-response", (_, response) => this.#readRefusal(response))
      .on("error", (error) => this.close(failures.broken(shownUrl(url), error)))
      .on("close", (code, reason) => this.close(failureOnClose(code, String(reason))));
  }

  send(message: object): void {
    if (!this.#ended) this.#socket.send(JSON.stringify(message));
  }

  /** Only the first call counts. */
  close(failure?: unknown): void {
    if (this.#ended) return;
    this.#ended = true;
    if (failure === undefined) this.#events.emit("end");
    // Nobody listens once the reader has left, and an error that nobody hears would be thrown.
    else if (this.#events.listenerCount("error") > 0) this.#events.emit("error", failure);
    hangUp(this.#socket);
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Message> {
    for await (const [frame] of this.#frames) yield this.#parse(frame);
  }

  #parse(frame: string): Message {
    try {
      return new Message(JSON.parse(frame));
    } catch {
      const problem = `the service sent something other than JSON: ${frame.slice(0, LONGEST_REFUSAL)}`;
      throw this.#failures.of({ skipped: "bad-output", problem, remedy: NOT_THE_PROTOCOL });
    }
  }

  #readRefusal(response: IncomingMessage): void {
    let body = "";
    const report = () =>
      this.close(this.#failures.refused(response.statusCode!, body, response.headers["retry-after"]));
    response.setEncoding("utf8").on("end", report).on("error", report);
    response.on("data", (text: string) => {
      body += text;
      if (body.length > LONGEST_REFUSAL) report();
    });
  }
}
