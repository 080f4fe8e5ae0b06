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

const hash = (algorithm: string, ...parts: (Buffer | string)[]) =>
  parts.reduce((sum, part) => sum.update(part), createHash(algorithm)).digest("hex");
const gitId = (content: Buffer) => hash("sha1", `blob ${content.length}\0`, content);
/** Not Xet's real hash. All that matters here is that it looks like a SHA-256 and is not the file's. */
const xetHash = (content: Buffer) => hash("sha256", "xet", content);

/** A file as the Hub's `tree` lists it. */
function treeEntry(path: string, content: Buffer) {
  const entry = { type: "file", path, size: content.length, oid: gitId(content) };
  if (content.length < SMALLEST_LFS_BYTES) return entry;
  const lfs = { oid: hash("sha256", content), size: content.length, pointerSize: 134 };
  return { ...entry, lfs, xetHash: xetHash(content) };
}

type Busy = { readonly status: number; readonly headers?: Record<string, string> };

function turnAway(response: ServerResponse, replies: Busy[] = []): boolean {
  const reply = replies.shift();
  if (reply) response.writeHead(reply.status, reply.headers).end();
  return reply !== undefined;
}

export type HubBehaviour = {
  /** The token that opens its repositories, which are then gated. */
  token?: string;
  /** How many bytes of a large file it sends before it drops the connection. */
  dropAfter?: number;
  ignoresRange?: boolean;
  corrupts?: boolean;
  /** The commit of `main`. Default: `MOCK_COMMIT`. Any other commit that is asked for has the same files. */
  main?: string;
  /** Files that are otherwise on `main`. */
  changedOnMain?: Record<string, Buffer | string>;
  /** As a mirror may: it answers any other revision, and a missing file, with a 404 that says no more. */
  servesOnlyMain?: boolean;
  /** Replies that it gives first, one for each request: at the Hub, or at the storage of large files. */
  busy?: Busy[];
  storageBusy?: Busy[];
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

  const mainCommit = () => behaviour.main ?? MOCK_COMMIT;
  const filesAt = (commit: string) => (commit === mainCommit() ? { ...files, ...behaviour.changedOnMain } : files);

  const storage = await serve((request, response) => {
    const { pathname, search } = new URL(request.url!, storage.url);
    note(request, `storage${pathname}`);
    if (turnAway(response, behaviour.storageBusy)) return;
    send(request, response, Buffer.from(filesAt(search.slice(1))[pathname.slice(1)]!), behaviour.dropAfter);
  });

  /** What `snapshot_download` asks for: a revision's commit, and a commit's files. */
  function described(repository: string, commit: string | undefined) {
    if (commit === undefined) return { id: repository, sha: mainCommit() };
    return Object.entries(filesAt(commit))
      .filter(([name]) => name.startsWith(`${repository}/`))
      .map(([name, content]) => treeEntry(name.slice(repository.length + 1), Buffer.from(content)));
  }

  const hub = await serve((request, response) => {
    const { pathname } = new URL(request.url!, hub.url);
    const [, asked, tree] = /^\/api\/models\/([^/]+\/[^/]+)(?:\/tree\/(\w+))?/.exec(pathname) ?? [];
    if (asked) return void response.end(JSON.stringify(described(asked, tree)));
    const [, repository = "", revision, file] =
      /^\/([^/]+\/[^/]+)\/resolve\/([^/]+)\/(.+)/.exec(pathname.replace(RESOLVED, "")) ?? [];
    const name = `${repository}/${file}`;
    note(request, name);
    if (turnAway(response, behaviour.busy)) return;
    const refuse = (status: number, code: string, message = code) =>
      void response.writeHead(status, { "x-error-code": code, "x-error-message": message }).end();
    if (!Object.keys(files).some((known) => known.startsWith(`${repository}/`))) return refuse(401, "RepoNotFound");
    if (behaviour.token && request.headers.authorization !== `Bearer ${behaviour.token}`)
      return request.headers.authorization
        ? refuse(403, "GatedRepo", "You are not in the authorized list.")
        : refuse(401, "GatedRepo");
    const commit = revision === "main" ? mainCommit() : revision!;
    const found = filesAt(commit)[name];
    if (behaviour.servesOnlyMain && (revision !== "main" || found === undefined))
      return void response.writeHead(404).end();
    if (!/^[0-9a-f]{40}$/.test(commit)) return refuse(404, "RevisionNotFound");
    response.setHeader("x-repo-commit", commit);
    if (found === undefined) return refuse(404, "EntryNotFound");

    const content = Buffer.from(found);
    if (content.length < SMALLEST_LFS_BYTES) {
      const etag = `"${gitId(content)}"`;
      if (pathname.startsWith(RESOLVED)) return send(request, response.setHeader("etag", etag), content);
      const headers = { location: RESOLVED + pathname, "x-linked-etag": etag, "content-length": 11 };
      return void response.writeHead(307, headers).end("Redirecting");
    }
    const headers = {
      location: `${storage.url}/${name}?${commit}`,
      "x-linked-etag": `"${hash("sha256", content)}"`,
      "x-linked-size": content.length,
      "x-xet-hash": xetHash(content),
      "x-xet-refresh-route": `${hub.url}/api/models/${repository}/xet-read-token/${commit}`,
    };
    response.writeHead(302, headers).end();
  });

  const home = folderWith();
  for (const name of Object.keys(process.env).filter((key) => /^(HF_|HUGGING|.*_PROXY$)/i.test(key)))
    vi.stubEnv(name, undefined);
  vi.stubEnv("HF_HOME", home);
  vi.stubEnv("HF_ENDPOINT", hub.url);
  onTestFinished(() => void vi.unstubAllEnvs());
  return { url: hub.url, storageUrl: storage.url, home, requests, behaviour };
}
