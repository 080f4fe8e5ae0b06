import { trimWhitespace } from "@openstbench/core/internal";
import { readAsset } from "../assets.ts";
import { type TokenIds, tokenIdsOf } from "./tokens.ts";

export type TokenWord = { word: string; tokens: number[] };

/** Whisper's byte-level vocabulary. Transcribing never turns text into tokens, so this only decodes. */
export type Tokenizer = {
  readonly ids: TokenIds;
  /** Timestamps are left out. */
  decode(tokens: readonly number[]): string;
};

const REPLACEMENT = "\ufffd";
const ASCII_PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
const UNSPACED_LANGUAGES = ["zh", "ja", "th", "lo", "my", "yue"];

export async function loadTokenizer(vocabularySize: number): Promise<Tokenizer> {
  const ids = tokenIdsOf(vocabularySize);
  // A line is a token's bytes in base64, then its id, which is also the line's index.
  const lines = (await readAsset(ids.multilingual ? "multilingual.tiktoken" : "gpt2.tiktoken")).split("\n");
  const bytesOf = (token: number) =>
    token < ids.end
      ? Buffer.from(lines[token]!.split(" ")[0]!, "base64")
      : Buffer.from(`<|${ids.specialNames[token - ids.end]}|>`);
  return {
    ids,
    decode: (tokens) => Buffer.concat(tokens.filter((token) => token < ids.firstTimestamp).map(bytesOf)).toString(),
  };
}

/** Groups tokens until they form whole characters. */
export function splitIntoCharacters({ decode }: Tokenizer, tokens: readonly number[]): TokenWord[] {
  const whole = [...decode(tokens)];
  const groups: TokenWord[] = [];
  let pending: number[] = [];
  let offset = 0;
  for (const token of tokens) {
    pending.push(token);
    const word = decode(pending);
    const characters = [...word];
    const broken = characters.indexOf(REPLACEMENT);
    if (broken >= 0 && whole[offset + broken] !== REPLACEMENT) continue;
    groups.push({ word, tokens: pending });
    pending = [];
    offset += characters.length;
  }
  return groups;
}

/** Where a language has spaces, a word starts at a space or at punctuation; elsewhere each group is a word. */
export function splitIntoWords(tokenizer: Tokenizer, tokens: readonly number[], language: string): TokenWord[] {
  const groups = splitIntoCharacters(tokenizer, tokens);
  if (UNSPACED_LANGUAGES.includes(language)) return groups;
  const words: TokenWord[] = [];
  for (const group of groups) {
    const last = words.at(-1);
    const isSpecial = group.tokens[0]! >= tokenizer.ids.end;
    const isPunctuation = ASCII_PUNCTUATION.includes(trimWhitespace(group.word));
    if (last === undefined || isSpecial || isPunctuation || group.word.startsWith(" ")) {
      words.push(group);
    } else {
      last.word += group.word;
      last.tokens.push(...group.tokens);
    }
  }
  return words;
}
