import type { ModelCard } from "@openstbench/runtime";

/** Each model role's card. A package is imported only when its card is asked for. */
const CARDS = {
  asr: async () => (await import("@openstbench/asr")).WHISPER_CARD,
  comet: async () => (await import("@openstbench/comet")).COMET_CARD,
  "comet-kiwi": async () => (await import("@openstbench/comet")).COMET_KIWI_CARD,
  metricx: async () => (await import("@openstbench/metricx")).METRICX_CARD,
  bleurt: async () => (await import("@openstbench/bleurt")).BLEURT_CARD,
  utmos: async () => (await import("@openstbench/utmos")).UTMOS_CARD,
  wavlm: async () => (await import("@openstbench/speaker")).WAVLM_CARD,
  resemblyzer: async () => (await import("@openstbench/speaker")).RESEMBLYZER_CARD,
  emotion: async () => (await import("@openstbench/emotion")).EMOTION_CARD,
  events: async () => (await import("@openstbench/events")).EVENTS_CARD,
} satisfies Record<string, () => Promise<ModelCard>>;

export type ModelRole = keyof typeof CARDS;

export const MODEL_ROLES = Object.keys(CARDS) as ModelRole[];

export const cardOf = (role: ModelRole): Promise<ModelCard> => CARDS[role]();
