import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished, vi } from "vitest";
import { folderWith } from "./folders.ts";

export const MOCK_COMMIT = "c0ffee".padEnd(40, "0");
const SMALLEST_LFS_BYTES = 1000;
const RESOLVED = "/api/resolve-cache/models";

/** A loopback server that ends with the current test. */
export async function serve(listener?: RequestListener): Promise<{ server: Server; url: string }> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

export type HubBehaviour = {
  /** The token that opens its repositories, which are then gated. */
  token?: string;
  /** How many bytes of a large file it sends before it drops the connection. */
  dropAfter?: number;
  ignoresRange?: boolean;
  corrupts?: boolean;
};

/**
 * Serves `files` (`owner/name/path` to content) as the Hugging Face Hub does: large ones by a redirect to a second
 * origin, and small ones by a relative redirect whose own length is not the file's.
 * For the current test, the environment points at it and at an empty cache.
 */
export async function mockHub(files: Record<string, Buffer | string>, behaviour: HubBehaviour = {}) {
  const requests: { line: string; range?: string; authorization?: string }[] = [];
  const note = ({ method, headers: { range, authorization } }: IncomingMessage, name: string) =>
    requests.push({ line: `${method} ${name}`, range, authorization });

  function send(request: IncomingMessage, response: ServerResponse, content: Buffer, dropAfter = content.length) {
    const start = behaviour.ignoresRange ? 0 : Number(/\d+/.exec(request.headers.range ?? "0"));
    const body = Buffer.from(content.subarray(start));
    if (behaviour.corrupts) body[0]! ^= 1;
    response.writeHead(start > 0 ? 206 : 200, { "content-length": body.length });
    if (dropAfter < body.length)
      response.write(body.subarray(0, dropAfter), () => setTimeout(() => response.destroy(), 20));
    else response.end(body);
  }

  const storage = await serve((request, response) => {
    note(request, `storage${request.url}`);
    send(request, response, Buffer.from(files[request.url!.slice(1)]!), behaviour.dropAfter);
  });

  const hub = await serve((request, response) => {
    const { pathname } = new URL(request.url!, hub.url);
    const name = pathname
      .replace(RESOLVED, "")
      .slice(1)
      .replace(/\/resolve\/[^/]+/, "");
    note(request, name);
    const refuse = (status: number, code: string, message = code) =>
      void response.writeHead(status, { "x-error-code": code, "x-error-message": message }).end();
    const repository = name.split("/", 2).join("/");
    if (!Object.keys(files).some((known) => known.startsWith(`${repository}/`))) return refuse(401, "RepoNotFound");
    if (behaviour.token && request.headers.authorization !== `Bearer ${behaviour.token}`)
      return request.headers.authorization
        ? refuse(403, "GatedRepo", "You are not in the authorized list.")
        : refuse(401, "GatedRepo");
    response.setHeader("x-repo-commit", MOCK_COMMIT);
    if (files[name] === undefined) return refuse(404, "EntryNotFound");

    const content = Buffer.from(files[name]);
    if (content.length < SMALLEST_LFS_BYTES) {
      const etag = `"${createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex")}"`;
      if (pathname.startsWith(RESOLVED)) return send(request, response.setHeader("etag", etag), content);
      const headers = { location: RESOLVED + pathname, "x-linked-etag": etag, "content-length": 11 };
      return void response.writeHead(307, headers).end("Redirecting");
    }
    const etag = `"${createHash("sha256").update(content).digest("hex")}"`;
    response
      .writeHead(302, { location: `${storage.url}/${name}`, "x-linked-etag": etag, "x-linked-size": content.length })
      .end();
  });

  const home = folderWith();
  for (const name of Object.keys(process.env).filter((key) => /^(HF_|HUGGING|.*_PROXY$)/i.test(key)))
    vi.stubEnv(name, undefined);
  vi.stubEnv("HF_HOME", home);
  vi.stubEnv("HF_ENDPOINT", hub.url);
  onTestFinished(() => void vi.unstubAllEnvs());
  return { url: hub.url, storageUrl: storage.url, home, requests, behaviour };
}
