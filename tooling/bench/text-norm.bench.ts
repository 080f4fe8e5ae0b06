// Whisper's normalisers on WMT22 en-de, against openai-whisper's own.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { normalizeAsWhisper } from "@openstbench/text-norm";
import { dataLines } from "../parity/text-cases.ts";
import { askPython } from "../python.ts";
import { type Benchmark, race, timeCall } from "./harness.ts";

const PEER = fileURLToPath(new URL("text-norm-peer.py", import.meta.url));

function normalizing(name: string, language: string, file: string) {
  const texts = dataLines("wmt22/en-de", file);
  return race<string[]>({
    work: `Whisper's ${name} normaliser, in process, ${texts.length.toLocaleString("en")} lines`,
    rounds: 3,
    ours: () => timeCall(() => texts.map((text) => normalizeAsWhisper(text, language))),
    peers: [{ name: "openai-whisper", targetRatio: 1, run: () => askPython("base", PEER, { language, texts }) }],
    checkAgreement: (ours, theirs) => assert.deepEqual(ours, theirs),
  });
}

const benchmark: Benchmark = async () => [
  ...(await normalizing("English", "en", "source.en")),
  ...(await normalizing("basic", "de", "ref.A.de")),
];

export default benchmark;
