// Released as `@openstbench/audio/features`, so these names stay. Siblings import from `./internal`.
export {
  /** @deprecated */ clipFault,
  /** @deprecated */ concerning,
  /** @deprecated */ decodeAhead,
  /** @deprecated */ kaldiFilterBank,
  /** @deprecated */ MODEL_SAMPLE_RATE,
  /** @deprecated */ measureClips,
  /** @deprecated */ melPowerSpectrogram,
  /** @deprecated */ readSpeech,
  /** @deprecated */ type Spectrogram,
  /** @deprecated */ type Speech,
  /** @deprecated */ type SpeechRules,
  /** @deprecated */ standardise,
  /** @deprecated */ toClipScore,
  /** @deprecated */ warningsOf,
  /** @deprecated */ whisperLogMel,
} from "../internal.ts";
