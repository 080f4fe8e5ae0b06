import type { Kind, SystemKeys } from "../file/schema.ts";
import { batchSystem } from "./batch.ts";
import { commandSystem } from "./command.ts";
import { httpSystem } from "./http.ts";
import { type Aliases, streamingSystem } from "./streaming.ts";
import type { LiveSystem } from "./system.ts";

export type LiveKeys = SystemKeys<Exclude<Kind, "outputs">>;

/** Makes a system that is to be run. Nothing is started yet. */
export function liveSystemOf(keys: LiveKeys, folder: string, aliases: Aliases | undefined): LiveSystem {
  if ("command" in keys) return commandSystem(keys, folder);
  if ("batch" in keys) return batchSystem(keys, folder);
  if ("http" in keys) return httpSystem(keys);
  return streamingSystem(keys, folder, aliases);
}
