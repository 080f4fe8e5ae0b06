import { readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, parse, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { refusalIfUrl } from "@openstbench/core/internal";
import { faultAt, type Place } from "./cells.ts";
import { statOf } from "./folder.ts";
import type { Reading } from "./inputs.ts";
import { quote } from "./wording.ts";

/** A clip that a list or a manifest names and that is not there. */
export class MissingClip {
  readonly path: string;
  readonly problem: string;
  constructor(path: string, problem = "no such file") {
    this.path = path;
    this.problem = problem;
  }
}

function missingIfUrl(written: string): MissingClip | undefined {
  const refusal = refusalIfUrl(written);
  return refusal && new MissingClip(written, `${refusal.problem}. ${refusal.remedy}`);
}

const isFile = (path: string) => statOf(path)?.isDirectory() === false;
const folded = (name: string) => name.normalize("NFC").toLowerCase();

/** Finds the files that a list or manifest names, though it was written on another system. */
export class ClipFinder {
  readonly #bases: readonly string[];
  readonly #reading: Reading;
  readonly #listings = new Map<string, Map<string, string | undefined>>();

  /** Relative paths are tried from each of `bases` in turn. */
  constructor(bases: readonly string[], reading: Reading) {
    this.#bases = bases;
    this.#reading = reading;
  }

  find(written: string, place: Place): string | MissingClip {
    if (written.endsWith("|")) {
      const remedy = "Commands are never run. Write the audio to files, and list those.";
      throw faultAt(place, `${quote(written)} is a command, not a path`, remedy);
    }
    const portable = portablePath(written);
    const candidates = this.#bases.flatMap((base) => [resolve(base, written), resolve(base, portable)]);
    const [found, rival] = [...new Set(candidates)].filter(isFile);
    if (rival !== undefined && realpathSync(rival) !== realpathSync(found!)) {
      const message = `${place.file}: its paths exist both from the working folder and from its own. Those from the working folder were used.`;
      this.#reading.warnings.push({ code: "ambiguous-path", message });
    }
    return (
      found ??
      this.#firstRespelled(candidates) ??
      this.#moved(portable, place.file) ??
      missingIfUrl(portable) ??
      new MissingClip(resolve(this.#bases[0]!, portable))
    );
  }

  #firstRespelled(paths: readonly string[]): string | undefined {
    return [...new Set(paths)].map((path) => this.#respelled(path)).find((path) => path !== undefined);
  }

  /** Windows and macOS ignore case, and macOS stores accents apart from their letters. */
  #respelled(path: string): string | undefined {
    const { root } = parse(path);
    let found = root;
    for (const part of path.slice(root.length).split(sep)) {
      const name = statOf(join(found, part)) ? part : this.#listing(found).get(folded(part));
      if (name === undefined) return undefined;
      found = join(found, name);
    }
    return isFile(found) ? found : undefined;
  }

  /** A folder's entries by folded name. Two that fold alike name neither. */
  #listing(folder: string): Map<string, string | undefined> {
    let listing = this.#listings.get(folder);
    if (listing === undefined) {
      listing = new Map();
      this.#listings.set(folder, listing);
      for (const name of namesIn(folder)) listing.set(folded(name), listing.has(folded(name)) ? undefined : name);
    }
    return listing;
  }

  /** `C:\work\set\audio\1.wav` may be `audio/1.wav` here. The clip's own folder must match: a name alone could be any clip. */
  #moved(path: string, file: string): string | undefined {
    if (!/^([a-z]:\/|\/\/)/i.test(path) || path.length > 1000) return undefined;
    const base = resolve(this.#bases.at(-1)!);
    const parts = path.split("/").filter((part) => part !== "");
    const inBase = folded(parts.at(-2) ?? "") === folded(basename(base));
    const tails = parts.slice(1, inBase ? undefined : -1).map((_, index) => resolve(base, ...parts.slice(index + 1)));
    const found = this.#firstRespelled(tails);
    if (found !== undefined) {
      const message = `${file}: Windows paths that do not exist here were matched to files under ${base}.`;
      this.#reading.warnings.push({ code: "moved-audio", message });
    }
    return found;
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Undoes what "Copy as path", a browser or a shell habit adds. */
function portablePath(written: string): string {
  const path = written.replace(/^"(.*)"$/, "$1");
  try {
    if (path.startsWith("file://")) return fileURLToPath(path);
  } catch {
    return path;
  }
  return path.replaceAll("\\", "/").replace(/^~(?=\/)/, () => homedir());
}
