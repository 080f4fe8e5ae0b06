import { existsSync, readFileSync } from "node:fs";
import { link, symlink } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { ModelError, OptionError } from "@openstbench/core";
import { huggingFaceHome, modelCacheFolder } from "../folders.ts";
import { makeAtomically, writeAtomically } from "./atomic-file.ts";
import { downloadFile, isPassingFault, persistently } from "./download.ts";
import { announce, type Fetching, type FileStore, ifFile, isOffline, notCached } from "./file-store.ts";
import { headerOf, type Reply, shown, withReply } from "./http.ts";
import { modelWord } from "./model-word.ts";

const COMMIT = /^[0-9a-f]{40}$/;
const LONGEST_EXPLANATION = 300;

const textIn = (file: string) => (ifFile(file) ? readFileSync(file, "utf8").trim() : undefined);

const token = () =>
  (process.env.HF_TOKEN || process.env.HUGGING_FACE_HUB_TOKEN)?.trim() ||
  textIn(process.env.HF_TOKEN_PATH || join(huggingFaceHome(), "token"));

export function endpoint(): string {
  const address = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  if (/^https?:\/\//.test(address) && URL.canParse(address)) return address;
  throw new OptionError({
    problem: "HF_ENDPOINT is not a web address",
    remedy: "Begin it with https://, or unset it.",
  });
}

function refusal(repository: string, reply: Reply): ModelError {
  const page = shown(`${endpoint()}/${repository}`);
  const code = headerOf(reply, "x-error-code");
  const terms =
    `sign in and accept its terms at ${page}, then set HF_TOKEN to a token from ` +
    `https://huggingface.co/settings/tokens${token() ? " (the one that is set was not accepted)" : ""}`;
  // Only the Hub knows whether a token has expired, lacks a permission, or awaits the publisher's approval.
  const message = headerOf(reply, "x-error-message")?.replace(/[^ -~]/g, "");
  const explanation = message ? `; the Hub says "${message.slice(0, LONGEST_EXPLANATION)}"` : "";
  if (code === "GatedRepo")
    return new ModelError({ problem: `${repository} is gated${explanation}`, remedy: `To get it, ${terms}.` });
  const status = `${reply.statusCode}${code ? ` (${code})` : ""}`;
  return new ModelError({
    problem: `${repository} could not be downloaded: ${page} answered ${status}${explanation}`,
    remedy: `Check the name. If the model is gated or private, ${terms}. A local copy can be named with ${modelWord()}.`,
  });
}

type Listing = { readonly commit: string; readonly etag: string; readonly bytes: number | undefined };

/** What the Hub says of a file, or `undefined` if the repository has none of that name. */
function describe(repository: string, url: string, signal?: AbortSignal): Promise<Listing | undefined> {
  // A large file redirects to a content network, and the redirect itself carries the digest.
  const stopAt = (reply: Reply) => headerOf(reply, "x-linked-etag") !== undefined;
  const read = (reply: Reply) => {
    const code = headerOf(reply, "x-error-code");
    if (reply.statusCode === 404 && (code === undefined || code === "EntryNotFound")) return undefined;
    if (isPassingFault(reply)) throw new Error(`status ${reply.statusCode}`);
    if (reply.statusCode >= 400) throw refusal(repository, reply);
    const commit = headerOf(reply, "x-repo-commit") ?? "";
    const etag = (headerOf(reply, "x-linked-etag") ?? headerOf(reply, "etag") ?? "").replace(/^W\/|"/g, "");
    // Both become file names, so neither may hold a path.
    if (!COMMIT.test(commit) || !/^[\w-]{1,128}$/.test(etag)) {
      const remedy = "Check HF_ENDPOINT and any proxy: this server is no Hugging Face Hub.";
      throw new ModelError({ problem: `${shown(url)} named no commit or digest`, remedy });
    }
    const size = headerOf(reply, "x-linked-size") ?? (reply.statusCode === 200 && headerOf(reply, "content-length"));
    return { commit, etag, bytes: size ? Number(size) : undefined };
  };
  return persistently(url, () => withReply({ method: "HEAD", url, token: token(), signal, stopAt }, read), signal);
}

/** A Hugging Face repository, kept in the layout of Python's `huggingface_hub`: `blobs`, `snapshots` and `refs`. */
export function hubStore(repository: string, revision: string, fetching: Fetching): FileStore {
  const name = revision === "main" ? repository : `${repository}@${revision}`;
  const folder = join(modelCacheFolder(), `models--${repository.replace("/", "--")}`);
  const ref = join(folder, "refs", revision);
  // Once one file is here, the others come from the same commit.
  let commit = COMMIT.test(revision) ? revision : textIn(ref);
  let announced = false;
  const urlOf = (file: string) =>
    `${endpoint()}/${repository}/resolve/${encodeURIComponent(commit ?? revision)}/${file}`;

  const absenceNote = (file: string) => commit && join(folder, ".no_exist", commit, file);
  const absent: string[] = [];

  /**
   * Notes the optional files that are missing, once the commit is known, so that they are not asked for on every run.
   * Python's client reads the same notes, so a required file is never noted: it may be missing from this mirror only.
   */
  async function noteAbsences(): Promise<void> {
    if (commit === undefined) return;
    for (const file of absent.splice(0)) await writeAtomically(absenceNote(file)!, "").catch(() => {});
  }

  async function fetch(file: string, required: boolean): Promise<string | undefined> {
    if (!required && (isOffline(fetching) || existsSync(absenceNote(file) ?? ""))) return undefined;
    if (isOffline(fetching)) throw notCached(name, file);
    if (!announced) announce(name, fetching);
    announced = true;

    const listing = await describe(repository, urlOf(file), fetching.signal);
    if (listing === undefined && !required) absent.push(file);
    commit = listing?.commit ?? commit;
    await noteAbsences();
    if (listing === undefined) return undefined;
    const blob = join(folder, "blobs", listing.etag);
    const wanted = { url: urlOf(file), token: token(), bytes: listing.bytes, digest: listing.etag };
    const refuse = (reply: Reply) => refusal(repository, reply);
    await downloadFile({ ...wanted, target: blob, task: `${repository}/${file}`, refusal: refuse }, fetching);
    const path = join(folder, "snapshots", listing.commit, file);
    // Windows lets few users make symbolic links.
    await makeAtomically(path, (name) => symlink(relative(dirname(path), blob), name).catch(() => link(blob, name)));
    if (revision !== commit) await writeAtomically(ref, listing.commit);
    return path;
  }

  return { name, local: (file) => commit && ifFile(join(folder, "snapshots", commit, file)), fetch };
}
