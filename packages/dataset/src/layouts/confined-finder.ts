import { resolve, sep } from "node:path";
import type { Place } from "../cells.ts";
import { ClipFinder, MissingClip } from "../clip-paths.ts";
import type { Reading } from "../inputs.ts";

/** A download's tables are a stranger's, and their clips may be sent to a service. So they name no file outside it. */
export class ConfinedFinder extends ClipFinder {
  readonly #folder: string;
  readonly #reading: Reading;

  constructor(folder: string, reading: Reading) {
    super([folder], reading);
    this.#folder = resolve(folder);
    this.#reading = reading;
  }

  override find(written: string, place: Place): string | MissingClip {
    const clip = super.find(written, place);
    const path = clip instanceof MissingClip ? clip.path : clip;
    if (path.startsWith(this.#folder.endsWith(sep) ? this.#folder : this.#folder + sep)) return clip;
    const message = `${place.file}: clips that it names outside ${this.#folder} are not read. To read them, give the table as a manifest, with no layout.`;
    this.#reading.warnings.push({ code: "outside-download", message });
    return new MissingClip(path, "it lies outside the download");
  }
}
