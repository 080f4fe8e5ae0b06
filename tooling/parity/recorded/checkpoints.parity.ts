// The checkpoints that the unit tests of the readers open, as PyTorch and safetensors save them.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryPath } from "../../paths.ts";
import { pythonFor } from "../../python.ts";
import { folderWith } from "../../testing/folders.ts";
import { isRecording } from "../recording.ts";

test("checkpoints in every container", () => {
  const [saved, vectors] = [folderWith(), repositoryPath("packages/runtime/src/checkpoint/vectors")];
  execFileSync(pythonFor("base"), [repositoryPath("tooling/parity/recorded/checkpoints.py"), saved]);
  if (isRecording()) cpSync(saved, vectors, { recursive: true });
  expect(readdirSync(saved)).toEqual(readdirSync(vectors));
  // PyTorch's own containers differ from save to save, by addresses and a random id.
  for (const name of ["tensors.json", "flat.safetensors"])
    expect(readFileSync(join(saved, name)), name).toEqual(readFileSync(join(vectors, name)));
});
