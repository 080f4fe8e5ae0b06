export { type CustomSpeakerOptions, customSpeakerMetric, customSpeakerModel, type SpeakerEmbedding } from "./custom.ts";
export { loadResemblyzer, RESEMBLYZER_CARD, resemblyzerMetric } from "./resemblyzer.ts";
export type { SpeakerMetricOptions, SpeakerModel, SpeakerPair } from "./similarity.ts";
export { loadWavlm, WAVLM_CARD, wavlmMetric } from "./wavlm.ts";
