// Stand-ins as `torch.save` itself writes them, the full-size ones included. For parity checks and benchmarks.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { workPath } from "../paths.ts";
import { pythonFor } from "../python.ts";
import { hubFile } from "./hub.ts";
import { standInPath } from "./stand-ins.ts";

/** Writes a stand-in into `folder`, and gives that. COMET's get XLM-R's tokenizer. */
export async function saveByTorch(name: string, folder: string): Promise<string> {
  execFileSync(pythonFor("base"), [standInPath("write.py"), name, folder], { stdio: "inherit" });
  if (name.startsWith("comet"))
    copyFileSync(
      await hubFile("FacebookAI/xlm-roberta-base", "tokenizer.json"),
      join(folder, "encoder/tokenizer.json"),
    );
  return folder;
}

/** The folder of a stand-in, written on first use. */
export async function savedByTorch(name: string): Promise<string> {
  const folder = workPath("stand-ins", name);
  if (!existsSync(folder)) renameSync(await saveByTorch(name, `${folder}.draft`), folder);
  return folder;
}
