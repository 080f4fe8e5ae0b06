import type { AudioLike, Metric } from "@openstbench/core";
import type { ModelOptions } from "@openstbench/runtime";
import {
  type Checkpoint,
  Graph,
  huggingFaceUrl,
  loadModel,
  type ModelDefinition,
  modelCard,
  openCheckpoint,
  probeSound,
} from "@openstbench/runtime/internal";
import { ECAPA_HEAD } from "./ecapa.ts";
import {
  type Embedder,
  type SpeakerMetricOptions,
  type SpeakerModel,
  speakerMetric,
  speakerModelOf,
} from "./similarity.ts";
import { openWavlm } from "./wavlm-encoder.ts";
import { type XVectorFiles, xVectorHead } from "./x-vector.ts";

type WavlmFiles = { readonly checkpoint: Checkpoint; readonly xVector?: XVectorFiles };

const ID = "speaker-wavlm";

/** Microsoft's own link is a Google Drive page, which no program can follow. The digest is that of their file. */
const MIRROR = {
  name: "wavlm_large_finetune.pth",
  get url() {
    const revision = "f127f699a44abb1c6e05f03522bd1b8c48be3184";
    return huggingFaceUrl("bezzam/wavlm_large_finetune_seed_tts_eval", revision, this.name);
  },
  sha256: "51f07e3b94d9e0262a6a675ef5a087be3dd09e8c62e9d886827f44f82fe7f94b",
  bytes: 1_301_926_579,
};

const WAVLM: ModelDefinition<WavlmFiles, Embedder> = {
  role: "wavlm",
  label: "WavLM speaker model",
  defaultModel: "wavlm-large-ecapa",
  aliases: {
    "wavlm-large-ecapa": MIRROR,
    "wavlm-base-plus-sv": "microsoft/wavlm-base-plus-sv@feb593a6c23c1cc3d9510425c29b0a14d2b07b1e",
  },
  downloadBytes: MIRROR.bytes,
  ownOptions: [],
  licence: "CC BY-SA 3.0 (from an unofficial mirror, checked by SHA-256)",
  licenceOf: (id) => (id.startsWith("microsoft/wavlm-base-plus-sv") ? "CC BY-SA 3.0" : undefined),
  async locate(source) {
    const names = [MIRROR.name, "model.safetensors", "pytorch_model.bin", `speaker_similarity/${MIRROR.name}`];
    const file = await openCheckpoint(await source.weights(...names));
    const checkpoint = file.has("model") ? file.under("model") : file;
    if (checkpoint.has("feature_weight")) return { checkpoint };
    if (!checkpoint.has("projector.weight"))
      throw checkpoint.mismatch("it has neither an ECAPA-TDNN nor an x-vector speaker head");
    const xVector = {
      config: await source.file("config.json"),
      preprocessor: await source.optional("preprocessor_config.json"),
    };
    return { checkpoint, xVector };
  },
  load: ({ checkpoint, xVector }, options) =>
    openWavlm(new Graph(checkpoint, options), xVector ? xVectorHead(xVector) : ECAPA_HEAD),
  probe: async ({ embed }) => ({ embeddings: await embed(probeSound()) }),
};

/** WavLM-large with ECAPA-TDNN by default; a `WavLMForXVector` checkpoint is recognised by its keys. */
export const loadWavlm = async (options?: ModelOptions): Promise<SpeakerModel & AsyncDisposable> =>
  speakerModelOf(ID, await loadModel(WAVLM, options));

/** The mean cosine of source and target. The two heads have very different scales, so the signature names the head. */
export function wavlmMetric(options: SpeakerMetricOptions = {}): Metric<number, AudioLike> & AsyncDisposable {
  return speakerMetric(WAVLM, options, {
    id: ID,
    label: "Speaker (WavLM)",
    batchSize: 8,
    fields: ({ xVector }) => ({ head: xVector ? "x-vector" : "ecapa" }),
  });
}

/** The default WavLM speaker model, its size and licence, and the means to download it ahead of a run. */
export const WAVLM_CARD = modelCard(WAVLM);
