// Random and real inputs through SimulEval's scorers, mweralign, OmniSTEval and the Moses tokeniser, and through us.
import { readFileSync } from "node:fs";
import type { Trace } from "@openstbench/core";
import { seededRandom } from "@openstbench/core/internal";
import { formatLogLine, type LatencyId, type LogEntry, latency, sampleOfLogEntry } from "@openstbench/latency";
import { type ResegmentOptions, resegment, type UnsegmentedText } from "@openstbench/resegment";
import { describe, expect, test } from "vitest";
import { mosesTokenizer } from "../../packages/resegment/src/moses.ts";
import { referenceDataPath, repositoryPath } from "../paths.ts";
import { askPython } from "../python.ts";

const random = seededRandom(6);
const below = (limit: number) => Math.floor(random() * limit);
const listOf = <Item>(length: number, make: (index: number) => Item) => Array.from({ length }, (_, i) => make(i));
const wmt = (file: string) => readFileSync(referenceDataPath("data/wmt22", file), "utf8").trimEnd().split("\n");

describe("SimulEval's scorers, reading our log", () => {
  const LAGGING = { al: "AL", laal: "LAAL", ap: "AP", dal: "DAL" };
  const ANY = { atd: "ATD", "start-offset": "StartOffset", "end-offset": "EndOffset", "finish-ratio": "RTF" };
  const GAPS = {
    "discontinuity-sum": "DiscontinuitySum",
    "discontinuity-num": "DiscontinuityNum",
    "discontinuity-ave": "DiscontinuityAve",
  };
  const withAware = (names: Record<string, string>) => ({
    ...names,
    ...Object.fromEntries(Object.entries(names).map(([id, name]) => [`${id}-ca`, `${name}_CA`])),
  });

  function randomEntry(kind: string, index: number): LogEntry {
    const sourceType = kind === "text-to-text" ? "text" : "speech";
    const step = sourceType === "text" ? 1 : [20, 320, 600][below(3)]!;
    const sourceLength = step * (1 + below(30)) + (sourceType === "text" ? 0 : below(160) / 16);
    const delays = listOf(1 + below(20), () => Math.min(sourceLength, step * (1 + below(35)))).sort((a, b) => a - b);
    let spentMs = 0;
    const elapsedMs = delays.map((delay) => {
      spentMs += 200 * random();
      return delay + spentMs;
    });
    const output: Trace["output"] =
      kind === "speech-to-speech"
        ? { kind: "speech", delays, elapsedMs, durationsMs: delays.map(() => 50 * (1 + below(30))) }
        : { kind: "text", delays, elapsedMs, texts: delays.map(() => " word") };
    const reference = listOf(1 + below(20), () => "word").join(" ");
    return { index, id: String(index), reference, trace: { sourceType, sourceLength, clock: "cumulative", output } };
  }

  test.for([
    { kind: "speech-to-text", names: { ...withAware({ ...LAGGING, ...ANY }), "num-chunks": "NumChunks" } },
    { kind: "speech-to-speech", names: { ...withAware(ANY), ...GAPS, "num-chunks": "NumChunks" } },
    { kind: "text-to-text", names: { ...LAGGING, ...ANY } },
  ])("agree on 500 random traces from $kind", ({ kind, names }) => {
    const entries = listOf(500, (index) => randomEntry(kind, index));
    const question = { kind, names: Object.values(names), lines: entries.map((entry) => formatLogLine(entry)) };
    const answers = askPython<number[][]>("streaming", repositoryPath("tooling/parity/latency-scorers.py"), question);
    const ids = Object.keys(names) as LatencyId[];
    for (const [index, entry] of entries.entries()) {
      const scores = latency([sampleOfLogEntry(entry)], { ids, keepSilence: true });
      for (const [i, id] of ids.entries())
        expect(scores[id]!.score, `${id} ${index}`).toBeCloseTo(answers[index]![i]!, 7);
    }
  });
});

describe("the peers' cuts", () => {
  type Case = UnsegmentedText & ResegmentOptions;
  const ask = <Answer>(cases: unknown[], environment = "long-form") =>
    askPython<Answer[]>(environment, repositoryPath("tooling/parity/latency-cuts.py"), cases);

  // So few different words that nearly every cut is a tie. OmniSTEval may drop an opening word, so both sides open alike.
  const WORDS = ["a", "A", "b", "ab", "cd", "b.", ",", "„b", "(a)"];
  const sentence = (longest: number) => listOf(below(longest + 1), () => WORDS[below(WORDS.length)]).join(" ");
  const toys = (options: ResegmentOptions, count: number, emptyAs = ""): Case[] =>
    listOf(count, () => ({
      hypothesis: `start ${sentence(15)}`,
      sentences: [`start ${sentence(4)}`, ...listOf(below(4), () => sentence(4) || emptyAs), `a ${sentence(3)}`],
      ...options,
    }));
  const documents = (system: string, reference: string, options: ResegmentOptions): Case[] => {
    const [hypotheses, references] = [wmt(system), wmt(reference)];
    return listOf(40, (i) => ({
      hypothesis: `开 ${hypotheses.slice(50 * i, 50 * i + 10).join(" ")}`,
      sentences: references.slice(50 * i, 50 * i + 10).map((text, line) => (line === 0 ? `开 ${text}` : text)),
      ...options,
    }));
  };
  /** Long enough that only a band of its table is filled, and with 40 sentences dropped. */
  const longTalk = (options: ResegmentOptions): Case[] => {
    const hypothesis = wmt("en-de/hyp.OpenNMT.de").slice(0, 600).toSpliced(300, 40).join(" ");
    return [{ hypothesis, sentences: wmt("en-de/ref.A.de").slice(0, 600), ...options }];
  };
  const german = (options: ResegmentOptions) => documents("en-de/hyp.OpenNMT.de", "en-de/ref.A.de", options);
  const chinese = (options: ResegmentOptions) => documents("en-zh/hyp.Online-B.zh", "en-zh/ref.A.zh", options);

  test.for<[string, () => Case[]]>([
    ["mweralign on 2000 tied cases", () => toys({ method: "min-wer", unit: "word" }, 2000)],
    // That version crashes on an empty sentence.
    ["mweralign 1.0.1 on 500 tied cases", () => toys({ method: "min-wer-1.0.1", unit: "word" }, 500, "a")],
    ["mweralign on German", () => german({ method: "min-wer", unit: "word" })],
    ["mweralign on an hour of German", () => longTalk({ method: "min-wer", unit: "word" })],
    ["mweralign on Chinese", () => chinese({ method: "min-wer", unit: "char" })],
    ["OmniSTEval on 2000 tied cases", () => toys({ method: "soft", unit: "word" }, 2000)],
    ["OmniSTEval on German", () => german({ method: "soft", unit: "word", targetLang: "de" })],
    ["OmniSTEval on Chinese", () => chinese({ method: "soft", unit: "char", targetLang: "zh" })],
  ])("are ours: %s", ([, make]) => {
    const cases = make();
    const unspaced = (parts: string[]) => parts.map((part) => part.replace(/\s/g, ""));
    const ours = cases.map(({ hypothesis, sentences, ...options }) =>
      unspaced(resegment({ hypothesis, sentences }, options).parts),
    );
    const environment = cases[0]!.method === "min-wer-1.0.1" ? "mweralign-1.0.1" : undefined;
    const theirs = ask<string[] | null>(cases, environment);
    expect(theirs.filter(Boolean).length).toBeGreaterThan(0.9 * cases.length);
    expect(ours.map((parts, i) => theirs[i] && parts)).toEqual(theirs.map((parts) => parts && unspaced(parts)));
  });

  test.for(["en", "de", "fr", "it", "es", "cs", "ko"])("Moses splits real and random words alike in %s", (language) => {
    const PARTS = ["a", "s", "é", "etc", "bzw", "1", "12", ".", ".", ",", "'", "-", "(", "`", "€", "한", "\u0301"];
    const real = [...wmt("en-de/source.en"), ...wmt("en-de/ref.A.de")].join(" ").normalize("NFKC").toLowerCase();
    const fuzzed = listOf(5000, () => listOf(1 + below(6), () => PARTS[below(PARTS.length)]).join(""));
    const words = [...new Set([...real.split(/\s+/), ...fuzzed])];
    const [expected] = ask<string[][]>([{ language, words }]);
    const tokenize = mosesTokenizer(language);
    expect(words.filter((word, i) => tokenize(word).join(" ") !== expected![i]!.join(" "))).toEqual([]);
  });
});
