import { ModelError, type WorkContext } from "@openstbench/core";
import { headerOf, type Reply, shown, withReply } from "./http.ts";
import { endpoint, hubRefusal, tokenFor } from "./hub-access.ts";
import { isCommit } from "./hub-cache.ts";
import { persistently, throwIfBusy } from "./retry.ts";

export type HubFile = { readonly repository: string; readonly revision: string; readonly file: string };

export type Listing = {
  readonly url: string;
  readonly commit: string;
  readonly etag: string;
  readonly bytes: number | undefined;
};

/** The address of one file on Hugging Face, or on the mirror that `HF_ENDPOINT` names. */
export const huggingFaceUrl = (repository: string, revision: string, file: string) =>
  `${endpoint()}/${repository}/resolve/${encodeURIComponent(revision)}/${file}`;

/** A mirror's 404 may not say whether it lacks the file or the revision. */
type Lack = "no-file" | "no-revision" | "unexplained";

function ask({ repository, revision, file }: HubFile, context: WorkContext): Promise<Listing | Lack> {
  const url = huggingFaceUrl(repository, revision, file);
  // A large file redirects to a content network, and the redirect itself carries the digest.
  const stopAt = (reply: Reply) => headerOf(reply, "x-linked-etag") !== undefined;
  function read(reply: Reply): Listing | Lack {
    const code = headerOf(reply, "x-error-code");
    if (reply.statusCode === 404 && code === undefined) return "unexplained";
    if (reply.statusCode === 404 && code === "EntryNotFound") return "no-file";
    if (reply.statusCode === 404 && code === "RevisionNotFound") return "no-revision";
    throwIfBusy(reply);
    if (reply.statusCode >= 400) throw hubRefusal(url, reply);
    const commit = headerOf(reply, "x-repo-commit") ?? "";
    const etag = (headerOf(reply, "x-linked-etag") ?? headerOf(reply, "etag") ?? "").replace(/^W\/|"/g, "");
    // Both become file names, so neither may hold a path.
    if (!isCommit(commit) || !/^[\w-]{1,128}$/.test(etag)) {
      const remedy = "Check HF_ENDPOINT and any proxy: this server is no Hugging Face Hub.";
      throw new ModelError({ problem: `${shown(url)} named no commit or digest`, remedy });
    }
    if (isCommit(revision) && commit !== revision) return "no-revision";
    const size = headerOf(reply, "x-linked-size") ?? (reply.statusCode === 200 && headerOf(reply, "content-length"));
    return { url, commit, etag, bytes: size ? Number(size) : undefined };
  }
  const request = { method: "HEAD", url, token: tokenFor(url), signal: context.signal, stopAt } as const;
  return persistently(url, () => withReply(request, read), context);
}

/** What the Hub says of a file. A mirror that serves only `main` will do for a commit, if its `main` is that commit. */
export async function listingOf(wanted: HubFile, context: WorkContext): Promise<Listing | Lack> {
  const answer = await ask(wanted, context);
  if (typeof answer !== "string" || answer === "no-file") return answer;
  if (!isCommit(wanted.revision)) return answer === "unexplained" ? "no-file" : answer;
  const onMain = await ask({ ...wanted, revision: "main" }, context);
  if (typeof onMain === "string") return answer === "unexplained" ? "no-file" : answer;
  return onMain.commit === wanted.revision ? onMain : answer;
}
