// Finds a data set's files by their names, so that its folder can be given from a level above or below.
import { realpathSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { InputError } from "@openstbench/core";
import { groupedBy, optionWord } from "@openstbench/core/internal";
import { entriesOf, inNaturalOrder, statOf } from "../folder.ts";
import { unreadable } from "../text-file.ts";
import { quote, quoteSome } from "../wording.ts";
import type { Request } from "./download.ts";

/** The deepest layout has five folders above its files. Archives and users each add one or two. */
const MOST_LEVELS = 8;

const ARCHIVE = /\.(zip|tar|tgz|tar\.gz|7z)$/i;

/** Archives that were made on macOS carry a shadow of each file. */
const visibleIn = (folder: string) =>
  entriesOf(folder).filter(({ name }) => !name.startsWith(".") && name !== "__MACOSX");

/** The absolute paths of the files below the given folder. One whose name fits `closed` is listed and not entered. */
export function filesOf({ path }: Request, closed?: RegExp, levels = MOST_LEVELS): string[] {
  const stats = statOf(path);
  if (stats === undefined) throw unreadable(path, { code: "ENOENT" });
  if (!stats.isDirectory()) return [];
  const files: string[] = [];
  // Links may lead to one folder twice, or round in a circle.
  const entered = new Set<string>();
  const isNew = (folder: string) => entered.size < entered.add(realpathSync(folder)).size;
  let folders = [resolve(path)];
  for (let level = 0; level <= levels && folders.length > 0; level++) {
    const inner: string[] = [];
    for (const folder of folders.sort().filter(isNew)) {
      for (const entry of visibleIn(folder)) {
        const own = join(folder, entry.name);
        const isFolder = (entry.isSymbolicLink() ? statOf(own) : entry)?.isDirectory();
        (isFolder && !closed?.test(entry.name) ? inner : files).push(own);
      }
    }
    folders = inner;
  }
  return files;
}

/** The files whose names fit `pattern`, each with what its groups matched. */
export const namedLike = (files: readonly string[], pattern: RegExp) =>
  files.flatMap((file) => {
    const groups = pattern.exec(basename(file))?.slice(1);
    return groups ? [{ file, groups }] : [];
  });

/** A path from the given folder, with `/` on any system. */
export const within = ({ path }: Request, file: string): string => relative(path, file).split(sep).join("/") || ".";

/** For a download that is not as its layout describes it. `folder` is where `expected` was looked for. */
export function otherShape({ path, layout }: Request, expected: string, folder = path): InputError {
  const stats = statOf(folder);
  const names = stats?.isDirectory() ? inNaturalOrder(visibleIn(folder).map(({ name }) => name)) : [];
  let found = names.length > 0 ? quoteSome(names, 6) : "an empty folder";
  if (!stats?.isDirectory()) found = stats ? "a file" : "no such folder";
  const archive = [basename(folder), ...names].find((name) => ARCHIVE.test(name));
  const remedy = archive
    ? `Unpack ${quote(archive)}, and give the data set's folder.`
    : `Give the folder of the whole, unpacked download. If yours has another shape, list its samples in a manifest and leave out ${optionWord("layout")}.`;
  return new InputError({
    file: folder,
    problem: `the layout ${layout} expects ${expected}, but found ${found}`,
    remedy,
  });
}

export function severalCopies(request: Request, places: readonly string[]): InputError {
  const problem = `found the data set more than once: ${quoteSome(places.map((place) => within(request, place)).sort(), 6)}`;
  return new InputError({ file: request.path, problem, remedy: "Give the path of the one to read." });
}

/** The one place that a split is in. What lies directly in the given folder is meant, whatever lies below it. */
export function onlyCopy<Part extends { readonly folder: string }>(request: Request, parts: readonly Part[]): Part[] {
  const byFolder = groupedBy(parts, ({ folder }) => folder);
  const own = byFolder.get(resolve(request.path));
  if (own === undefined && byFolder.size > 1) throw severalCopies(request, [...byFolder.keys()]);
  return own ?? [...parts];
}
