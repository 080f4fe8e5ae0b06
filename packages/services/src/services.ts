import type { Service } from "./vendor.ts";

export const SERVICES = {
  openai: {
    keyVariables: ["OPENAI_API_KEY"],
    defaultModel: "gpt-realtime-translate",
    sampleRate: 24_000,
    chunkMs: 200,
    targets: ["de", "en", "es", "fr", "hi", "id", "it", "ja", "ko", "pt", "ru", "vi", "zh"],
    load: () => import("./vendors/openai.ts"),
  },
  qwen: {
    keyVariables: ["DASHSCOPE_API_KEY"],
    defaultModel: "qwen3-livetranslate-flash-realtime",
    modelPrefixes: ["qwen3-livetranslate-", "qwen3.5-livetranslate-", "qwen3.8-livetranslate-"],
    sampleRate: 16_000,
    chunkMs: 100,
    hasVoices: true,
    load: () => import("./vendors/qwen.ts"),
  },
  gemini: {
    keyVariables: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
    defaultModel: "gemini-3.5-live-translate-preview",
    sampleRate: 16_000,
    chunkMs: 100,
    load: () => import("./vendors/gemini.ts"),
  },
} satisfies Record<string, Service>;

export type ServiceName = keyof typeof SERVICES;

export const SERVICE_NAMES = Object.keys(SERVICES) as readonly ServiceName[];
