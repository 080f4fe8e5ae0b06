// The cache of Python's `huggingface_hub`. In a repository's folder, `snapshots/<commit>/<file>` links to
// `blobs/<etag>`, which may link on to a blob that all repositories share. We read through that link and never write there.
import { constants, existsSync, readdirSync } from "node:fs";
import { copyFile, mkdir, readlink, rename, symlink } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { isRecord } from "@openstbench/core/internal";
import { ifFile, modelCacheFolder, textIn } from "../folders.ts";
import { makeAtomically, writeAtomically } from "./atomic-file.ts";
import { isSwitchedOn } from "./hub-access.ts";

/** One commit of a repository, in one of its folders. */
export type Snapshot = { readonly folder: string; readonly commit: string };

export const isCommit = (revision: string) => /^[0-9a-f]{40}$/.test(revision);

const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);
const folderName = (repository: string) => `models--${repository.replace("/", "--")}`;

export const folderOf = (repository: string) => join(modelCacheFolder(), folderName(repository));
const refPath = (folder: string, revision: string) => join(folder, "refs", revision);
export const pathIn = ({ folder, commit }: Snapshot, file: string) => join(folder, "snapshots", commit, file);
export const isStarted = (snapshot: Snapshot) => existsSync(pathIn(snapshot, ""));

/**
 * Python names a folder after the id as it was typed, and the Hub takes any case. It also takes `xlm-roberta-large`
 * and its kin without the owner that they were given later, which is how COMET asks for them.
 */
function foldersOf(repository: string): string[] {
  const spellings = [repository, repository.replace(/^FacebookAI\//i, "")].map((id) => folderName(id).toLowerCase());
  const others = namesIn(modelCacheFolder()).filter((name) => spellings.includes(name.toLowerCase()));
  return [...new Set([folderOf(repository), ...others.map((name) => join(modelCacheFolder(), name))])];
}

export function commitOf(folder: string, revision: string): string | undefined {
  const commit = isCommit(revision) ? revision : textIn(refPath(folder, revision));
  return commit !== undefined && isCommit(commit) ? commit : undefined;
}

/** Offline, Python finds a model only through `refs/main`. So a pin stands for `main`, where nothing else does. */
export async function notePinAsMain({ folder, commit }: Snapshot): Promise<void> {
  if (commitOf(folder, "main") === undefined) await writeAtomically(refPath(folder, "main"), commit);
}

/** Keeps what the Hub says of a branch or tag. */
export async function noteRef({ folder, commit }: Snapshot, revision: string): Promise<void> {
  if (commitOf(folder, revision) !== commit) await writeAtomically(refPath(folder, revision), commit);
}

/** The snapshots of a revision that are on disk, whole or not. */
export const snapshotsAt = (repository: string, revision: string): Snapshot[] =>
  foldersOf(repository)
    .flatMap((folder) => [commitOf(folder, revision) ?? []].flat().map((commit) => ({ folder, commit })))
    .filter(isStarted);

/** The file in each of the repository's snapshots that has it. */
export const versionsOf = (repository: string, file: string): string[] =>
  foldersOf(repository).flatMap((folder) =>
    namesIn(join(folder, "snapshots")).flatMap((commit) => ifFile(pathIn({ folder, commit }, file)) ?? []),
  );

/** All the files of a commit, which `snapshot_download` lists. Like it, we ignore a listing that we cannot read. */
function treeOf({ folder, commit }: Snapshot): Record<string, unknown> | undefined {
  try {
    const { format_version: version, files } = JSON.parse(textIn(join(folder, "trees", `${commit}.json`)) ?? "{}");
    return version === 1 && isRecord(files) ? files : undefined;
  } catch {
    return undefined;
  }
}

const absenceNote = ({ folder, commit }: Snapshot, file: string) => join(folder, ".no_exist", commit, file);

export function isKnownAbsent(snapshot: Snapshot, file: string): boolean {
  const tree = treeOf(snapshot);
  return tree ? !Object.hasOwn(tree, file) : existsSync(absenceNote(snapshot, file));
}

/** In a cache that cannot be written, the file is asked for again next time. */
export const noteAbsence = (snapshot: Snapshot, file: string) =>
  writeAtomically(absenceNote(snapshot, file), "").catch(() => {});

/** Ours alone: without a link, nothing else in the cache need say what a file's digest was. */
const etagNote = ({ folder, commit }: Snapshot, file: string) => join(folder, ".etags", commit, file);

/** What the Hub called a snapshot's file: for a large one, its SHA-256. A shared blob's own name is another hash. */
export async function etagOf(path: string): Promise<string | undefined> {
  const linked = await readlink(path).catch(() => "");
  if (basename(dirname(linked)) === "blobs") return basename(linked);
  const [, folder, commit, file] = /^(.*)[/\\]snapshots[/\\]([0-9a-f]{40})[/\\](.+)$/.exec(path) ?? [];
  if (!folder || !commit || !file) return undefined;
  const entry = treeOf({ folder, commit })?.[file.replaceAll("\\", "/")];
  return isRecord(entry) && entry.lfs_sha256 ? String(entry.lfs_sha256) : textIn(etagNote({ folder, commit }, file));
}

export const copyAtomically = (source: string, target: string) =>
  makeAtomically(target, (name) => copyFile(source, name, constants.COPYFILE_FICLONE));

/** Windows lets few users make symbolic links, and some file systems have none. */
async function tryToLink(blob: string, path: string): Promise<boolean> {
  if (isSwitchedOn("HF_HUB_DISABLE_SYMLINKS")) return false;
  return makeAtomically(path, (name) => symlink(relative(dirname(path), blob), name)).then(
    () => true,
    () => false,
  );
}

/** Without links, a new blob is moved, as Python does. One that was there before may serve another snapshot, and is copied. */
export async function addToSnapshot(snapshot: Snapshot, file: string, blob: string, isNew: boolean): Promise<void> {
  const path = pathIn(snapshot, file);
  if (await tryToLink(blob, path)) return;
  await writeAtomically(etagNote(snapshot, file), basename(blob));
  await mkdir(dirname(path), { recursive: true });
  await (isNew ? rename(blob, path) : copyAtomically(blob, path));
}
