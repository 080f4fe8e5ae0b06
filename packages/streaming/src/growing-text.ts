import type { Settings } from "./settings.ts";

/** One change at the end of a text. */
export type Edit = { readonly deleted: string; readonly text: string };

const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}\p{scx=Lao}\p{scx=Khmer}\p{scx=Myanmar}\p{scx=Tibetan}\uff01-\uff65]`;
const ENDS_UNSPACED = new RegExp(`${UNSPACED}$`, "u");
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, "u");

/** The text that a system has shown so far. Each way of changing it gives the edit that was made. */
export class GrowingText {
  readonly #unit: Settings["unit"];
  readonly #characters: string[] = [];

  constructor(unit: Settings["unit"]) {
    this.#unit = unit;
  }

  toString(): string {
    return this.#characters.join("");
  }

  /** A space between every two characters of Japanese would change its tokenisation, and so its BLEU. */
  addWords(words: string): Edit {
    const last = this.#characters.at(-1);
    const text = words.trim();
    const adjoins = this.#unit === "char" && (ENDS_UNSPACED.test(last ?? "") || STARTS_UNSPACED.test(text));
    return this.edit("", last === undefined || /\s/.test(last) || text === "" || adjoins ? text : ` ${text}`);
  }

  /** Only the length of `erase` counts, as in simulstream's protocol. */
  edit(erase: string, append: string): Edit {
    return this.#keep(Math.max(0, this.#characters.length - [...erase].length), [...append]);
  }

  replace(whole: string): Edit {
    const characters = [...whole];
    let shared = 0;
    while (shared < characters.length && characters[shared] === this.#characters[shared]) shared++;
    return this.#keep(shared, characters.slice(shared));
  }

  #keep(count: number, added: readonly string[]): Edit {
    const deleted = this.#characters.splice(count).join("");
    for (const character of added) this.#characters.push(character);
    return { deleted, text: added.join("") };
  }
}
