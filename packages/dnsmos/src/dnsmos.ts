import { measureClips, readSpeech, type SpeechRules } from "@openstbench/audio/internal";
import {
  type AudioLike,
  isSkip,
  type Metric,
  meanOf,
  type Outcome,
  type Sample,
  type Skip,
  type Warning,
  type WorkContext,
} from "@openstbench/core";
import { disposable } from "@openstbench/core/internal";
import type { ModelOptions, ModelSettings } from "@openstbench/runtime";
import { loadModel, modelMeasurement } from "@openstbench/runtime/internal";
import { DNSMOS_MODEL, type DnsmosNetworks } from "./model.ts";
import { type DnsmosStats, meanOfEach, rateClip } from "./rate.ts";
import { isDropped, windowsIn } from "./windows.ts";

/** A clip's four scores, with `ovrl` as its `score`, or why it has none. */
export type DnsmosScore =
  ({ readonly score: number; readonly warnings: readonly Warning[] } & DnsmosStats) | ({ readonly score: null } & Skip);

/** A loaded DNSMOS, which predicts how clean speech sounds and needs no reference. */
export interface Dnsmos {
  score(clips: readonly AudioLike[], context?: WorkContext): Promise<DnsmosScore[]>;
  close(): Promise<void>;
}

const RULES: SpeechRules = { resampler: "soxr", endsAsLibrosa: true };
const IDENTITY = { id: "dnsmos", needs: ["targetAudio"] } as const;

const DROPPED_WINDOWS: Warning = {
  code: "dropped-windows",
  message:
    "DNSMOS hears nothing of a clip from 15 s to 24 s, nor the rest of one under 34 s, since speechmos drops those " +
    "windows and this is its number. To have that part heard, cut the clip into pieces under 17 s.",
};

function measure(networks: DnsmosNetworks, samples: readonly Sample<AudioLike>[], context?: WorkContext) {
  return measureClips(
    {
      ...IDENTITY,
      decode: ({ targetAudio }) => readSpeech(targetAudio, RULES),
      measure: async ({ samples: speech, warnings }) => ({
        stats: await rateClip(networks, speech, context?.signal),
        warnings: windowsIn(speech.length).some(isDropped) ? [...warnings, DROPPED_WINDOWS] : warnings,
      }),
    },
    samples,
    context,
  );
}

const toScore = (outcome: Outcome<DnsmosStats>): DnsmosScore =>
  isSkip(outcome)
    ? { score: null, ...outcome }
    : { score: outcome.stats.ovrl, ...outcome.stats, warnings: outcome.warnings ?? [] };

/** Loads `dnsmos-standard`, or the `model` given, and downloads it if need be. Close it to free its memory. */
export async function loadDnsmos(options?: ModelOptions): Promise<Dnsmos & AsyncDisposable> {
  const networks = await loadModel(DNSMOS_MODEL, options);
  return disposable<Dnsmos>({
    async score(clips, context) {
      const samples = clips.map((targetAudio, index) => ({ id: String(index), targetAudio }));
      return (await measure(networks, samples, context)).map(toScore);
    },
    close: networks.close,
  });
}

/** The mean overall DNSMOS (OVRL) of the target clips. Its `details` have the means of SIG, BAK and P.808 too. */
export function dnsmosMetric(options: ModelSettings = {}): Metric<DnsmosStats, AudioLike> & AsyncDisposable {
  return {
    ...modelMeasurement(DNSMOS_MODEL, options, {
      ...IDENTITY,
      batchSize: 16,
      revision: 1,
      fields: ({ variant }) => ({ variant: variant.name, resampler: RULES.resampler }),
      measure,
    }),
    label: "DNSMOS",
    dimension: "speech",
    better: "higher",
    ...meanOf(({ ovrl }: DnsmosStats) => ovrl),
    details: (stats) => (stats.length === 0 ? null : meanOfEach(stats)),
  };
}
