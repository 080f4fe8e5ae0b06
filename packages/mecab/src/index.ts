export { type MecabTokenizerOptions, mecabTokenizer } from "./tokenizer.ts";
