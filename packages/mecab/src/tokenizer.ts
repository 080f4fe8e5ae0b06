import { ModelError } from "@openstbench/core";
import { checkOptionNames, type LazyTokenizer, loadPart, messageOf, type Tokenizer } from "@openstbench/core/internal";
import { type Dictionary, readDictionary } from "./dictionary.ts";
import { segment } from "./segment.ts";

/** A packed MeCab dictionary, with the name and the signature under which BLEU reports its tokenizer. */
export type MecabTokenizerOptions = {
  readonly name: string;
  readonly signature: string;
  /** A file that `scripts/pack-dictionary.py` wrote. A package gives a function for the one that it ships. */
  readonly dictionary: URL | (() => URL);
};

const CHUNK_BYTES = 4 << 20;

async function unpack(file: URL): Promise<Dictionary> {
  const [{ readFile }, { brotliDecompressSync }] = await Promise.all([import("node:fs/promises"), import("node:zlib")]);
  return readDictionary(brotliDecompressSync(await readFile(file), { chunkSize: CHUNK_BYTES }));
}

async function loadDictionary({ name, dictionary }: MecabTokenizerOptions): Promise<Dictionary> {
  if (typeof dictionary === "function") return loadPart(`the dictionary of ${name}`, () => unpack(dictionary()));
  try {
    return await unpack(dictionary);
  } catch (cause) {
    const { fileURLToPath } = await import("node:url");
    const problem = `the MeCab dictionary could not be read (${messageOf(cause)})`;
    const remedy = "Install its package again. If you bundle your code, mark the package as external.";
    throw new ModelError({ file: fileURLToPath(dictionary), problem, remedy }, { cause });
  }
}

/** A tokenizer whose dictionary is read by the first `load`, and then shared. */
export function mecabTokenizer(options: MecabTokenizerOptions): LazyTokenizer {
  checkOptionNames("mecabTokenizer", options, ["name", "signature", "dictionary"]);
  const { name, signature } = options;
  let loading: Promise<Dictionary> | undefined;
  return {
    name,
    signature,
    async load(): Promise<Tokenizer> {
      loading ??= loadDictionary(options).catch((error: unknown) => {
        loading = undefined;
        throw error;
      });
      const dictionary = await loading;
      return { name, signature, tokenize: (text) => segment(text, dictionary) };
    },
  };
}
