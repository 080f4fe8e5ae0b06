import { loadPart } from "@openstbench/core/internal";
import type { DatasetInputs, Reading } from "../inputs.ts";
import type { LayoutName } from "./catalogue.ts";
import { ConfinedFinder } from "./confined-finder.ts";
import type { LayoutReader } from "./download.ts";

const READERS: Record<LayoutName, () => Promise<{ readonly read: LayoutReader }>> = {
  mslt: () => import("./readers/mslt.ts"),
  ravdess: () => import("./readers/ravdess.ts"),
  "mcae-spps": () => import("./readers/mcae-spps.ts"),
  "nonverbal-tts": () => import("./readers/nonverbal-tts.ts"),
  fleurs: () => import("./readers/fleurs.ts"),
  covost2: () => import("./readers/covost2.ts"),
  "must-c": () => import("./readers/must-c.ts"),
  acl6060: () => import("./readers/acl6060.ts"),
  audiofolder: () => import("./readers/audiofolder.ts"),
  parquet: () => import("./readers/parquet.ts"),
};

/** A download as a manifest's table. The options have been checked. */
export async function openDownload(
  { manifest, layout, split, sourceLang, targetLang }: DatasetInputs,
  reading: Reading,
) {
  const { read } = await loadPart(`the reader of ${layout}`, READERS[layout as LayoutName]);
  const { table, folder } = await read({ path: manifest!, layout: layout!, split, sourceLang, targetLang, reading });
  return { table, finder: new ConfinedFinder(folder, reading) };
}
