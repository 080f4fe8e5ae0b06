import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { ModelError } from "@openstbench/core";
import { ifFile } from "../folders.ts";
import { rememberDigest } from "./digest.ts";
import { type Download, downloadFile, isIntact } from "./download.ts";
import { announcer, type Fetching, type FileStore, isOffline, notCached } from "./file-store.ts";
import {
  addToSnapshot,
  commitOf,
  copyAtomically,
  folderOf,
  isCommit,
  isKnownAbsent,
  isStarted,
  noteAbsence,
  notePinAsMain,
  noteRef,
  pathIn,
  type Snapshot,
  snapshotsAt,
  versionsOf,
} from "./hub-cache.ts";
import { type Listing, listingOf } from "./hub-listing.ts";
import { whileLocked } from "./lock.ts";
import { pinOf } from "./pins.ts";

/** `revision` is the one that was named, if any. */
export type HubAddress = { readonly repository: string; readonly revision?: string };

/** What signatures call the model. A pin is not part of it, since the digests beside it tell the weights apart. */
export const hubId = ({ repository, revision = "main" }: HubAddress) =>
  revision === "main" ? repository : `${repository}@${revision}`;

/** Makes the blob, and says whether it is new. Another snapshot may hold the same bytes with no link to a blob. */
async function provideBlob(download: Download, versions: readonly string[], fetching: Fetching): Promise<boolean> {
  // A user who deletes a damaged model file removes only the link, so the blob is checked again here.
  if (existsSync(download.target) && (await isIntact(download.target, download, fetching.signal))) return false;
  for (const version of download.digest.length === 64 ? versions : []) {
    if (!(await isIntact(version, download, fetching.signal))) continue;
    await copyAtomically(version, download.target);
    return true;
  }
  await downloadFile(download, fetching);
  return true;
}

async function fetchInto(snapshot: Snapshot, repository: string, file: string, listing: Listing, fetching: Fetching) {
  const { url, bytes, etag } = listing;
  const [target, path] = [join(snapshot.folder, "blobs", etag), pathIn(snapshot, file)];
  const download: Download = { url, bytes, digest: etag, target, task: `${repository}/${file}` };
  // Python calls a repository without this folder corrupt, as one would be after a download that was cut off.
  await mkdir(join(snapshot.folder, "snapshots"), { recursive: true });
  await whileLocked(target, fetching.signal, async () => {
    if (ifFile(path)) return; // Whoever was first may have it open by now.
    await addToSnapshot(snapshot, file, target, await provideBlob(download, versionsOf(repository, file), fetching));
    if (etag.length === 64) await rememberDigest(path, etag);
  });
  return path;
}

/**
 * The stores to try in turn: each copy that is on disk, and then the one that downloads. A copy at the pin comes first.
 * One that was fetched as `main` comes next, so that a pin never replaces a model that a user has.
 */
export function hubStores(address: HubAddress, fetching: Fetching): FileStore[] {
  const { repository } = address;
  const name = hubId(address);
  const pin = pinOf(repository, fetching.pins);
  const revision = address.revision ?? pin ?? "main";
  const announce = announcer(name, fetching);
  const unpinning = `If a mirror lacks the pinned revision ${pin}, name ${repository}@main to take the mirror's own, whose scores may differ.`;

  function store(folder: string, commit: string | undefined, isCopy: boolean): FileStore {
    const absent: string[] = [];

    /**
     * Notes the optional files that are missing, so that they are not asked for on every run. Python reads the same notes, so
     * one waits until some file has shown that the server has this commit, and a required file is never noted.
     */
    async function noteAbsences(): Promise<void> {
      if (commit === undefined || !isStarted({ folder, commit })) return;
      for (const file of absent.splice(0)) await noteAbsence({ folder, commit }, file);
    }

    async function fetch(file: string, required: boolean): Promise<string | undefined> {
      if (required && isCopy) return undefined;
      if (!required && (isOffline(fetching) || (commit && isKnownAbsent({ folder, commit }, file)))) return undefined;
      if (isOffline(fetching)) throw notCached(name, file);
      announce();

      // Once one file is here, the others come from the same commit.
      const listing = await listingOf({ repository, revision: commit ?? revision, file }, fetching);
      if (listing === "no-revision" && required) {
        const problem = `${repository} could not be downloaded: the server has no revision ${commit ?? revision}`;
        throw new ModelError({
          problem,
          remedy: revision === pin ? unpinning : "Check the revision, or leave it out.",
        });
      }
      if (listing === "no-file" && !required) absent.push(file);
      let path: string | undefined;
      if (typeof listing !== "string") {
        commit = listing.commit;
        path = await fetchInto({ folder, commit }, repository, file, listing, fetching);
        if (!isCommit(revision)) await noteRef({ folder, commit }, revision);
        else if (commit === pin) await notePinAsMain({ folder, commit });
      }
      await noteAbsences();
      return path;
    }

    return {
      name,
      isCopy,
      commit: () => commit,
      adviceIfLacking: `A mirror of Hugging Face may lack the whole model.${revision === pin ? ` ${unpinning}` : ""}`,
      local: (file) => commit && ifFile(pathIn({ folder, commit }, file)),
      fetch,
    };
  }

  const own = folderOf(repository);
  const isPinned = address.revision === undefined && pin !== undefined;
  const copies = (isPinned ? [revision, "main"] : [revision]).flatMap((it) => snapshotsAt(repository, it));
  return [
    ...copies.map(({ folder, commit }) => store(folder, commit, true)),
    store(own, commitOf(own, revision), false),
  ];
}
