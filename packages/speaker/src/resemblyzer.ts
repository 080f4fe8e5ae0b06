import type { AudioLike, Metric } from "@openstbench/core";
import type { ModelOptions } from "@openstbench/runtime";
import {
  checkNear,
  fetchKnownClip,
  loadModel,
  type ModelDefinition,
  modelCard,
  openCheckpoint,
  probeSound,
} from "@openstbench/runtime/internal";
import { type SpeakerMetricOptions, type SpeakerModel, speakerMetric, speakerModelOf } from "./similarity.ts";
import { openVoiceEncoder, type VoiceEncoder } from "./voice-encoder.ts";

const ID = "speaker-resemblyzer";
const REPOSITORY = "https://raw.githubusercontent.com/resemble-ai/Resemblyzer/15d828edebe06bc72b9cabc8ef8ca5ab2cb457ce";

const CHECKPOINT = {
  name: "pretrained.pt",
  url: `${REPOSITORY}/resemblyzer/pretrained.pt`,
  sha256: "39373b86598fa3da9fcddee6142382efe09777e8d37dc9c0561f41f0070f134e",
  bytes: 17_090_379,
};

const RESEMBLYZER: ModelDefinition<string[], VoiceEncoder> = {
  role: "resemblyzer",
  label: "Resemblyzer",
  defaultModel: "resemblyzer",
  aliases: { resemblyzer: CHECKPOINT },
  downloadBytes: CHECKPOINT.bytes,
  ownOptions: [],
  licence: "Apache-2.0",
  locate: (source) => source.weights(CHECKPOINT.name, "encoder.pt"),
  load: async (files, options) => openVoiceEncoder((await openCheckpoint(files)).under("model_state"), options),
  probe: async ({ embedVoiced }) => ({ embeddings: await embedVoiced(probeSound(3)) }),
};

/** Loads Resemblyzer's voice encoder, and downloads it if need be. Close it to free its memory. */
export const loadResemblyzer = async (options?: ModelOptions): Promise<SpeakerModel & AsyncDisposable> =>
  speakerModelOf(ID, await loadModel(RESEMBLYZER, options));

/** The mean cosine of source and target, from 0 to 1. */
export function resemblyzerMetric(options: SpeakerMetricOptions = {}): Metric<number, AudioLike> & AsyncDisposable {
  return speakerMetric(RESEMBLYZER, options, { id: ID, label: "Speaker (Resemblyzer)", batchSize: 64 });
}

/** Two LibriSpeech clips of one speaker, from Resemblyzer's repository. OpenSTBench 1.3.0 gave their similarity. */
const KNOWN_CLIPS = {
  "1688-142285-0002.flac": "fe137c8c67227afcbd53978b2dc99d2220c0c1197d2a460cc66bf41f24408282",
  "1688-142285-0003.flac": "19710e2645de72c5c88ab8ded05c6538665487eb44d9df62997268ff237a2b5c",
};

/** Resemblyzer's weights, their size and licence, and the means to download them ahead of a run and to verify them. */
export const RESEMBLYZER_CARD = modelCard(RESEMBLYZER, async ({ load }, context) => {
  const [source, target] = await Promise.all(
    Object.entries(KNOWN_CLIPS).map(([name, sha256]) =>
      fetchKnownClip({ url: `${REPOSITORY}/audio_data/librispeech_test-other/1688/${name}`, sha256 }, context),
    ),
  );
  const [result] = await speakerModelOf(ID, await load()).similarity([{ source: source!, target: target! }]);
  return [checkNear(Object.keys(KNOWN_CLIPS).join(" against "), 0.8721354603767395, result!.score, 1e-4)];
});
