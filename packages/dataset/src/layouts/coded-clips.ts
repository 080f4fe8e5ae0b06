// Sets of acted emotion have no tables: all that is known of a clip is coded in its name.
import { basename } from "node:path";
import { groupedBy } from "@openstbench/core/internal";
import { checkNoSplit } from "./choose.ts";
import { type Request, reportLeftOut } from "./download.ts";
import { filesOf, namedLike, otherShape, severalCopies, within } from "./find.ts";

/** The clips whose names fit `pattern`, with their codes and their paths from the given folder. */
export function codedClips(request: Request, pattern: RegExp, expected: string) {
  const all = filesOf(request).filter((file) => /\.wav$/i.test(file));
  let clips = namedLike(all, pattern).map((clip) => ({ ...clip, path: within(request, clip.file) }));
  if (clips.length === 0) throw otherShape(request, expected);
  checkNoSplit(request);
  const strays = all.filter((file) => !pattern.test(basename(file))).map((file) => within(request, file));
  reportLeftOut(request, strays.sort(), "clip", `whose name is not that of ${expected}`);

  const copies = () => [...groupedBy(clips, ({ file }) => basename(file)).values()].find(({ length }) => length > 1);
  // Some mirrors hold the whole set a second time, in a folder beside the actors'.
  const own = clips.filter(({ path }) => path.split("/").length <= 2);
  const ownNames = new Set(own.map(({ file }) => basename(file)));
  if (clips.every(({ file }) => ownNames.has(basename(file)))) clips = own;
  const twice = copies()?.map(({ file }) => file);
  if (twice) throw severalCopies(request, twice);
  return clips;
}
