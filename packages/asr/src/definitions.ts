import type { MetricDefinition } from "@openstbench/core";

const code = () => import("./index.ts");

/** The model that makes `asrText` and `wordTimes`. */
export const recogniser = { role: "asr", loadCard: async () => (await code()).WHISPER_CARD } as const;

/** The form of a text metric that scores the transcript of the system's speech. */
export const asrFormOf = (text: MetricDefinition): MetricDefinition => ({
  ...text,
  id: `asr-${text.id}`,
  meaning: `${text.id} of the speech's transcript`,
  aliases: text.aliases?.map((alias) => `ASR_${alias}`),
  formOf: text.id,
  optionsFrom: (run: { normalizeAsr?: boolean }) => ({ ...text.optionsFrom?.(run), normalizeAsr: run.normalizeAsr }),
  make: async ({ normalizeAsr, ...settings }, installed) =>
    (await code()).throughAsr(await text.make(settings, installed), { normalize: normalizeAsr === true }),
});
