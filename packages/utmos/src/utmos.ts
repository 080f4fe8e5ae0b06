import type { ClipScore } from "@openstbench/audio";
import { measureClips, readSpeech, type SpeechRules, toClipScore } from "@openstbench/audio/internal";
import { type AudioLike, type Metric, meanOf, type Sample, type WorkContext } from "@openstbench/core";
import { disposable } from "@openstbench/core/internal";
import type { ModelOptions, ModelSettings } from "@openstbench/runtime";
import {
  checkNear,
  fetchKnownClip,
  loadModel,
  MAX_SPEECH_SECONDS,
  type ModelDefinition,
  modelCard,
  modelMeasurement,
  openCheckpoint,
  probeSound,
  samplesFor,
} from "@openstbench/runtime/internal";
import { openUtmosNetwork, type UtmosNetwork } from "./network.ts";

/** A loaded UTMOS, which predicts how natural speech sounds and needs no reference. */
export interface Utmos {
  /** Each clip's predicted mean opinion score: about 1 to 5, and not clamped. */
  score(clips: readonly AudioLike[], context?: WorkContext): Promise<ClipScore[]>;
  close(): Promise<void>;
}

/** Which UTMOS checkpoint to run, and where. `targetLang` is accepted and moves nothing. */
export type UtmosMetricOptions = ModelSettings & { readonly targetLang?: string };

const CHECKPOINT = {
  name: "utmos22_strong_step7459_v1.pt",
  url: "https://github.com/tarepan/SpeechMOS/releases/download/v1.0.0/utmos22_strong_step7459_v1.pt",
  sha256: "38aa51ab79e2a4e09a1449758a4b37e9cbb2e8235a49662a732d33a9ba1e9bff",
  bytes: 411_179_119,
};

const UTMOS: ModelDefinition<string[], UtmosNetwork> = {
  role: "utmos",
  label: "UTMOS",
  defaultModel: "utmos22_strong",
  aliases: { utmos22_strong: CHECKPOINT },
  downloadBytes: CHECKPOINT.bytes,
  ownOptions: [],
  licence: "MIT",
  locate: (source) => source.weights(CHECKPOINT.name, `mos/${CHECKPOINT.name}`, "model.safetensors"),
  load: async (files, options) => openUtmosNetwork(await openCheckpoint(files), options),
  probe: async (network) => ({ scores: (await network.run(probeSound())).score }),
};

const RULES: SpeechRules = { resampler: "torchaudio", minSamples: samplesFor(1), maxSeconds: MAX_SPEECH_SECONDS };
const IDENTITY = { id: "utmos", needs: ["targetAudio"] } as const;

function measure(network: UtmosNetwork, samples: readonly Sample<AudioLike>[], context?: WorkContext) {
  return measureClips(
    {
      ...IDENTITY,
      decode: ({ targetAudio }) => readSpeech(targetAudio, RULES),
      measure: async (speech) => ({ stats: (await network.run(speech.samples)).score[0]!, warnings: speech.warnings }),
    },
    samples,
    context,
  );
}

function frontOf(network: UtmosNetwork) {
  return disposable<Utmos>({
    async score(clips, context) {
      const samples = clips.map((targetAudio, index) => ({ id: String(index), targetAudio }));
      return (await measure(network, samples, context)).map(toClipScore);
    },
    close: () => network.close(),
  });
}

/** Loads `utmos22_strong`, or the `model` given, and downloads it if need be. Close it to free its memory. */
export const loadUtmos = async (options?: ModelOptions): Promise<Utmos & AsyncDisposable> =>
  frontOf(await loadModel(UTMOS, options));

/** The mean UTMOS of the target clips. */
export function utmosMetric(options: UtmosMetricOptions = {}): Metric<number, AudioLike> & AsyncDisposable {
  const fields = { resampler: RULES.resampler };
  return {
    ...modelMeasurement(UTMOS, options, { ...IDENTITY, batchSize: 16, revision: 1, fields, measure }),
    label: "UTMOS",
    dimension: "speech",
    better: "higher",
    ...meanOf((score: number) => score),
  };
}

/** Scored with the authors' own code, and published beside the clip. */
const KNOWN_CLIP = {
  url: "https://raw.githubusercontent.com/ayutaz/vokra/15daeecc083243073ea9410d80354ad709ccb6dd/tests/parity/utmos/ref-clip.wav",
  sha256: "241c0d93cc7ed8792c85c525d1e02b8c33850b791902a5e75b79c2d500e71a1a",
};

/** The UTMOS checkpoint, its size and licence, and the means to download it ahead of a run and to verify it. */
export const UTMOS_CARD = modelCard(UTMOS, async ({ load }, context) => {
  const clip = await fetchKnownClip(KNOWN_CLIP, context);
  const [result] = await frontOf(await load()).score([clip]);
  return [checkNear("ref-clip.wav", 1.3047215938568115, result!.score, 1e-4)];
});
