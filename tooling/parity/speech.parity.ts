import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeAudio, encodeWav } from "@openstbench/audio";
import { seededRandom } from "@openstbench/core/internal";
import { loadEmotion } from "@openstbench/emotion";
import { averagePrecision, BEATsStrongEventDetector } from "@openstbench/events";
import { encoderOf, Graph, HUGGING_FACE_KEYS, openCheckpoint, openSpeechNetwork } from "@openstbench/runtime/internal";
import { loadResemblyzer, loadWavlm, RESEMBLYZER_CARD } from "@openstbench/speaker";
import { loadUtmos } from "@openstbench/utmos";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { median } from "../bench/harness.ts";
import { clipPath, repositoryPath } from "../paths.ts";
import { askPython, pythonFor } from "../python.ts";
import { folderWith } from "../testing/folders.ts";
import { hubFile } from "../testing/hub.ts";
import { saveByTorch } from "../testing/saved-by-torch.ts";
import { expectScores } from "../testing/scores.ts";
import { speechOf } from "../testing/speech.ts";
import { standInAnswers } from "../testing/stand-ins.ts";
import { readRecording } from "./recording.ts";

const ask = <Answer>(question: object) =>
  askPython<Answer>("base", repositoryPath("tooling/parity/speech.py"), question);
const libriSpeech = (file: string) => clipPath(`librispeech-clips/${file}`);
const largestGap = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  Array.from(a).reduce((gap, value, i) => Math.max(gap, Math.abs(value - b[i]!)), 0);

const rmsGap = (a: Float32Array, b: Float32Array) =>
  Math.sqrt(a.reduce((sum, value, i) => sum + (value - b[i]!) ** 2, 0) / a.length);

function closing<Model extends { close(): Promise<void> }>(model: Model): Model {
  onTestFinished(() => model.close());
  return model;
}

describe("checkpoints that PyTorch itself saved", () => {
  type Answers = { classes: string[]; tolerance: Record<string, number>; cases: Record<string, number | number[]>[] };
  const clip = libriSpeech("3005-163389-0004.flac");
  const speaker = async (model: string) => (await closing(await loadWavlm({ model })).embed(clip)).subarray(0, 16);
  const models: [string, string, (model: string, answers: Answers) => Promise<ArrayLike<number>>][] = [
    [
      "utmos",
      "score",
      async (model) => (await closing(await loadUtmos({ model })).score([clip])).map(({ score }) => score!),
    ],
    ["wavlm-ecapa", "embedding", speaker],
    ["wavlm-xvector", "embedding", speaker],
    [
      "emotion2vec",
      "embedding",
      async (model) => (await closing(await loadEmotion({ model })).analyse(clip)).embedding.subarray(0, 16),
    ],
    [
      "beats",
      "maxima",
      async (model, { classes }) =>
        (await closing(new BEATsStrongEventDetector({ model })).predictFile(clip)).selectClasses(classes).maxima(),
    ],
  ];

  test.for(models)("%s gives its recorded %s", async ([name, output, run]) => {
    const folder = await saveByTorch(name, folderWith());
    const answers = standInAnswers<Answers>(name);
    expectScores(await run(folder, answers), [answers.cases[0]![output]!].flat(), answers.tolerance[output]!);
  });
});

test("UTMOS's backbone equals transformers' on the real weights of wav2vec2-base-960h", async () => {
  const folder = folderWith();
  writeFileSync(join(folder, "long.wav"), encodeWav(await speechOf(17))); // Long enough for attention to be sliced.
  const files = [libriSpeech("1688-142285-0003.flac"), join(folder, "long.wav")];
  const clips = files.map((file, i) => ({ file, states: join(folder, `${i}.f32`) }));
  ask({ wav2vec2: clips });

  const g = new Graph(await openCheckpoint(await hubFile("facebook/wav2vec2-base-960h", "model.safetensors")));
  const config = { prefix: "wav2vec2.", keys: HUGGING_FACE_KEYS, layers: 12, preNorm: false };
  const network = await openSpeechNetwork<"states">(g, { ...config, keys: config.keys.frontEnd }, (frames, width) => {
    const { states, feeds } = encoderOf(g, frames, width, config);
    g.output("states", g.op("Concat", states, { axis: 0 }));
    return feeds;
  });
  closing(network);
  for (const clip of clips) {
    const { states } = await network.run((await decodeAudio(clip.file)).samples);
    const theirs = new Float32Array(Uint8Array.from(readFileSync(clip.states)).buffer);
    expect(theirs.length).toBe(2 * states.length);
    const [size, count] = [states.length / (config.layers + 1), config.layers + 1];
    const layerOf = (all: Float32Array, layer: number) => all.subarray(layer * size, (layer + 1) * size);
    const gaps = Array.from({ length: count }, (_, layer) => {
      const [ours, float32, float64] = [layerOf(states, layer), layerOf(theirs, layer), layerOf(theirs, count + layer)];
      return {
        fromFloat32: largestGap(ours, float32),
        fromFloat64: largestGap(ours, float64),
        theirsFromFloat64: largestGap(float32, float64),
        rmsFromFloat32: rmsGap(ours, float32),
        rmsOverTheirs: rmsGap(ours, float64) / rmsGap(float32, float64),
      };
    });
    console.table(gaps);
    // PyTorch's own float32 strays over 1e-4 from its float64: in the last layer, and on some processors in the one before.
    for (const { fromFloat64 } of gaps.slice(0, -1)) expect.soft(fromFloat64).toBeLessThan(1e-4);
    for (const { rmsFromFloat32, rmsOverTheirs } of gaps) {
      expect.soft(rmsFromFloat32).toBeLessThan(1e-4);
      expect.soft(rmsOverTheirs).toBeLessThan(2);
    }
  }
});

test("average precision equals scikit-learn's on random cases full of ties", () => {
  const random = seededRandom(5);
  const cases = Array.from({ length: 3000 }, () => {
    const [length, levels, share] = [1 + Math.floor(random() * 60), 1 + Math.floor(random() * 12), random()];
    return {
      truth: Array.from({ length }, (_, i) => Number(i === 0 || random() < share)),
      scores: Array.from({ length }, () => Math.floor(random() * levels) / levels),
    };
  });
  expectScores(
    cases.map((one) => averagePrecision(one)!),
    ask({ averagePrecision: cases }),
    1e-14,
  );
});

describe("Resemblyzer on its real weights", () => {
  type Recorded = {
    pairs: { ref: string; synth: string; resemblyzer_similarity: number }[];
    clips: { file: string; embedding_sum: number; embedding_first_8: number[] }[];
  };
  const recorded = () => readRecording<Recorded>("tooling/fixtures/openstbench-1.3.0/resemblyzer.json");

  /** The copy in its makers' wheel. */
  function weights(): string {
    const script = "import sysconfig; print(sysconfig.get_path('purelib'))";
    const packages = execFileSync(pythonFor("resemblyzer-weights"), ["-c", script], { encoding: "utf8" });
    return join(packages.trim(), "resemblyzer", "pretrained.pt");
  }

  test("gives OpenSTBench's similarities and embeddings", async () => {
    const model = closing(await loadResemblyzer({ model: weights() }));
    const { pairs, clips } = recorded();
    const results = await model.similarity(
      pairs.map(({ ref, synth }) => ({ source: libriSpeech(ref), target: libriSpeech(synth) })),
    );
    const [ours, theirs] = [results.map(({ score }) => score!), pairs.map((pair) => pair.resemblyzer_similarity)];
    console.log(`Resemblyzer, ${pairs.length} pairs: largest gap ${largestGap(ours, theirs).toExponential(1)}`);
    expectScores(ours, theirs, 1e-4);
    for (const clip of clips) {
      const embedding = await model.embed(libriSpeech(clip.file));
      const sum = embedding.reduce((total, value) => total + value);
      expectScores([sum, ...embedding.subarray(0, 8)], [clip.embedding_sum, ...clip.embedding_first_8], 1e-4);
    }
  });

  test("passes the check of `models verify`", async () => {
    const cached = ["1688-142285-0002.flac", "1688-142285-0003.flac"].map((name) => {
      const bytes = readFileSync(libriSpeech(name));
      return [`assets/openstbench/${createHash("sha256").update(bytes).digest("hex")}/${name}`, bytes];
    });
    vi.stubEnv("HF_HOME", folderWith(Object.fromEntries(cached))).stubEnv("HF_HUB_OFFLINE", "1");
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await RESEMBLYZER_CARD.verify({ model: weights() })).toMatchObject([{ passed: true }]);
  });

  test("moves little for our resampler in place of libsoxr", async () => {
    const model = closing(await loadResemblyzer({ model: weights() }));
    const folder = folderWith();
    const clips = [8000, 22_050, 24_000, 44_100, 48_000].flatMap((rate) =>
      recorded().pairs.map(({ ref, synth }, i) => ({
        rate,
        source: libriSpeech(ref),
        original: libriSpeech(synth),
        file: join(folder, `${rate}-${i}.wav`),
        loaded: join(folder, `${rate}-${i}-loaded.wav`),
      })),
    );
    ask({ resample: clips });
    const ours = await model.similarity(clips.map(({ source, file }) => ({ source, target: file })));
    const theirs = await model.similarity(clips.map(({ source, loaded }) => ({ source, target: loaded })));
    const gaps = ours.map(({ score }, i) => Math.abs(score! - theirs[i]!.score!));
    const summary = `median gap ${median(gaps).toExponential(1)}, largest ${Math.max(...gaps).toExponential(1)}`;
    console.log(
      `Resemblyzer, ${gaps.length} resampled pairs: ${summary}, ${gaps.filter((gap) => gap > 1e-4).length} above 1e-4`,
    );
    expect(Math.max(...gaps)).toBeLessThan(1e-4);
    const sameClipAt48k =
      ours[clips.findIndex(({ rate, source, original }) => rate === 48_000 && source === original)]!;
    expect(sameClipAt48k.score).toBeGreaterThan(0.999);
  });
});
