// Stand-ins as `torch.save` itself writes them, the full-size ones included. For parity checks and benchmarks.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { referenceDataPath, workPath } from "../paths.ts";
import { pythonFor } from "../python.ts";
import { hubFile } from "./hub.ts";

/** The folder of a stand-in, written on first use. COMET's get XLM-R's tokenizer. */
export async function savedByTorch(name: string): Promise<string> {
  const folder = workPath("stand-ins", name);
  if (!existsSync(folder)) {
    const draft = `${folder}.draft`;
    execFileSync(pythonFor("base"), [referenceDataPath("stand-ins/write.py"), name, draft], { stdio: "inherit" });
    // The script copies the modes of its own folders, which may be read-only.
    for (const place of [draft, join(draft, "encoder")].filter(existsSync)) chmodSync(place, 0o755);
    renameSync(draft, folder);
  }
  const tokenizer = join(folder, "encoder/tokenizer.json");
  if (name.startsWith("comet") && !existsSync(tokenizer))
    copyFileSync(await hubFile("FacebookAI/xlm-roberta-base", "tokenizer.json"), tokenizer);
  return folder;
}
