import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { defaultCacheFolder } from "@openstbench/core/internal/node";

const userCache = () => process.env.XDG_CACHE_HOME || join(homedir(), ".cache");

export const ifFile = (path: string) => (existsSync(path) && statSync(path).isFile() ? path : undefined);

export const textIn = (file: string) => (ifFile(file) ? readFileSync(file, "utf8").trim() : undefined);

export const expandHome = (path: string) => path.replace(/^~(?=$|[/\\])/, homedir());

/** Where Python's `huggingface_hub` keeps its token and, by default, its cache. */
export const huggingFaceHome = () => expandHome(process.env.HF_HOME || join(userCache(), "huggingface"));

/** The folder of downloaded models, shared with Python's `huggingface_hub`. */
export const modelCacheFolder = (): string =>
  expandHome(process.env.HF_HUB_CACHE || process.env.HUGGINGFACE_HUB_CACHE || join(huggingFaceHome(), "hub"));

/** For what can always be made again: remembered digests, and weights on their way into a session. */
export const scratchFolder = (name: string) => join(defaultCacheFolder(), name);
