import { existsSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "@openstbench/core/internal/node";
import { networkFaultOf, withReply } from "@openstbench/runtime/internal";
import { makeAtomically } from "../../packages/runtime/src/model/atomic-file.ts";
import { shown } from "../../packages/runtime/src/model/http.ts";

/** `name` is the file's place in its set's folder, and `path` its place in the repository. */
type PinnedFile = { readonly name: string; readonly path: string; readonly sha256: string };

/** Makes further files, by name, from the text of a set's fetched ones. */
export type Derivation = (read: (name: string) => string) => Record<string, string | Uint8Array>;

export type ReferenceSet = {
  readonly name: string;
  readonly repository: string;
  readonly commit: string;
  readonly files: readonly PinnedFile[];
  readonly derive?: Derivation;
};

const holds = (file: string, digest: string) => existsSync(file) && sha256(readFileSync(file)) === digest;

async function download(url: string, file: PinnedFile): Promise<Uint8Array> {
  const fault = (problem: string, remedy: string) => new Error(`${file.name}: ${shown(url)} ${problem}.\n  ${remedy}`);
  const { statusCode, bytes } = await withReply({ method: "GET", url }, async ({ statusCode, body }) => ({
    statusCode,
    bytes: new Uint8Array(await body.arrayBuffer()),
  })).catch((cause) => {
    throw fault(`could not be fetched (${networkFaultOf(cause)})`, "Check the network, and run again.");
  });
  const elsewhere = "Run again, or name another source with --from.";
  if (statusCode !== 200) throw fault(`answered with status ${statusCode}`, elsewhere);
  const digest = sha256(bytes);
  if (digest !== file.sha256)
    throw fault(`has the SHA-256 ${digest} and not ${file.sha256}, so it was not kept`, elsewhere);
  return bytes;
}

/** Brings `folder/NAME` up to date from `baseUrl/OWNER/REPOSITORY/COMMIT/PATH`. Gives the names of the files it wrote. */
export async function fetchSet(set: ReferenceSet, baseUrl: string, folder: string): Promise<string[]> {
  const pathOf = (name: string) => join(folder, set.name, name);
  const written: string[] = [];
  async function write(name: string, content: string | Uint8Array): Promise<void> {
    await makeAtomically(pathOf(name), (draft) => writeFile(draft, content));
    written.push(name);
  }

  for (const file of set.files) {
    if (holds(pathOf(file.name), file.sha256)) continue;
    const path = file.path.split("/").map(encodeURIComponent);
    const url = [baseUrl.replace(/\/+$/, ""), set.repository, set.commit, ...path].join("/");
    await write(file.name, await download(url, file));
  }
  const derived = set.derive?.((name) => readFileSync(pathOf(name), "utf8")) ?? {};
  for (const [name, content] of Object.entries(derived)) {
    if (!holds(pathOf(name), sha256(content))) await write(name, content);
  }
  return written;
}
