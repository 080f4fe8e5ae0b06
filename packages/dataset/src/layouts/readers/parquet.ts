// Any Hugging Face data set in Parquet files.
import { statOf } from "../../folder.ts";
import { choose } from "../choose.ts";
import type { LayoutReader, Request } from "../download.ts";
import { filesOf, onlyCopy, otherShape } from "../find.ts";
import { withConventions } from "../hugging-face.ts";
import { readShards, shardsAmong } from "../shards.ts";

/** The rows of the given file, or of the split that was asked for. */
export function readSplit(request: Request, expected: string) {
  const all = shardsAmong(statOf(request.path)?.isFile() ? [request.path] : filesOf(request));
  if (all.length === 0) throw otherShape(request, expected);
  const shards = onlyCopy(request, choose(request, all, "split"));
  return { ...readShards(request, shards), folder: shards[0]!.folder };
}

export const read: LayoutReader = async (request) => {
  const { header, rows, places, audioColumns, folder } = readSplit(
    request,
    "files such as data/test-00000-of-00001.parquet",
  );
  return { table: withConventions({ file: request.path, header, rows }, audioColumns, request, places), folder };
};
