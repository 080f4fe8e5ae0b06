import { isOpenSTBenchError } from "@openstbench/core";
import { isRecord, loadPart, messageOf, tryJson, untilAborted } from "@openstbench/core/internal";
import { refusalFor, sampleFailure, shownUrl, withoutKeys } from "@openstbench/streaming/internal";
import type { Dispatcher } from "undici";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const QUOTED_CHARACTERS = 200;

export type Body = { readonly form: Readonly<Record<string, string | File | undefined>> } | { readonly json: object };

type Post = {
  readonly url: URL;
  readonly body: Body;
  readonly key: string | undefined;
  readonly mostBytes: number;
  /** By status, for refusals that will not pass. */
  readonly remedies: Readonly<Record<number, string | undefined>>;
  readonly signal: AbortSignal;
};

/** What a server says of a refusal, which may quote the key or the address. */
function causeIn(reply: Buffer, { url, key }: Post): string {
  const json = tryJson(reply.toString());
  const said = isRecord(json) && isRecord(json.error) ? String(json.error.message) : reply.toString();
  const masked = withoutKeys(said, [key, ...url.searchParams.values()]);
  return masked.replace(/\s+/g, " ").trim().slice(0, QUOTED_CHARACTERS);
}

/** Posts to one server, through the environment's proxy. No redirect is followed, so a key goes nowhere else. */
export class Poster {
  readonly #server: URL;
  #dispatcher: Dispatcher | undefined;

  constructor(server: URL) {
    this.#server = server;
  }

  async post(post: Post): Promise<Buffer> {
    try {
      // A request does not heed its signal until it has connected.
      return await untilAborted(this.#send(post), post.signal);
    } catch (error) {
      if (isOpenSTBenchError(error)) throw error;
      const why = (error as NodeJS.ErrnoException).code ?? withoutKeys(messageOf(error), [post.key]);
      throw sampleFailure(
        "connection-lost",
        `no answer from ${shownUrl(post.url)} (${why})`,
        "Check that the server is running.",
      );
    }
  }

  async close(): Promise<void> {
    await this.#dispatcher?.destroy();
  }

  async #send(post: Post): Promise<Buffer> {
    const { url, key, mostBytes, signal } = post;
    const { Agent, EnvHttpProxyAgent, FormData, request } = await loadPart("undici", () => import("undici"));
    // The sample's own time limit holds.
    const limits = { headersTimeout: 0, bodyTimeout: 0 };
    this.#dispatcher ??= LOOPBACK.test(this.#server.hostname) ? new Agent(limits) : new EnvHttpProxyAgent(limits);
    const form = new FormData();
    for (const [name, value] of Object.entries("form" in post.body ? post.body.form : {})) {
      if (value !== undefined) form.append(name, value);
    }
    const json = "json" in post.body ? JSON.stringify(post.body.json) : undefined;
    const headers = { authorization: key && `Bearer ${key}`, "content-type": json && "application/json" };
    const reply = await request(url, {
      method: "POST",
      headers,
      body: json ?? form,
      signal,
      dispatcher: this.#dispatcher,
    });

    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of reply.body) {
      size += chunk.length;
      if (size > mostBytes)
        throw sampleFailure("bad-output", "the server answers without end", "Check which kind of server this is.");
      chunks.push(chunk);
    }
    const answer = Buffer.concat(chunks);
    if (reply.statusCode < 300) return answer;
    const refusal = refusalFor(reply.statusCode, causeIn(answer, post), [reply.headers["retry-after"]].flat()[0]);
    const remedy = post.remedies[reply.statusCode];
    throw remedy === undefined ? refusal : sampleFailure("agent-error", refusal.fault.problem, remedy);
  }
}
