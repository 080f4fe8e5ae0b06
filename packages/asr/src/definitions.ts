import type { MetricDefinition } from "@openstbench/core";
import type { TextNorm } from "@openstbench/text-norm";

const code = () => import("./index.ts");

/** The model that makes `asrText` and `wordTimes`. */
export const recogniser = { role: "asr", loadCard: async () => (await code()).WHISPER_CARD } as const;

const withTextNorm = (text: MetricDefinition) => ({
  options: { ...text.options, textNorm: { meaning: "openstbench, spoken, whisper or none (default: the run's)" } },
  optionsFrom: (run: { normalizeAsr?: boolean; textNorm?: TextNorm }) => ({
    ...text.optionsFrom?.(run),
    normalizeAsr: run.normalizeAsr,
    textNorm: run.textNorm,
  }),
});

/** The form of a text metric that scores the transcript of the system's speech. */
export const asrFormOf = (text: MetricDefinition): MetricDefinition => ({
  ...text,
  id: `asr-${text.id}`,
  meaning: `${text.id} of the speech's transcript`,
  aliases: text.aliases?.map((alias) => `ASR_${alias}`),
  formOf: text.id,
  ...(text.takesTextAsWritten ? {} : withTextNorm(text)),
  make: async ({ normalizeAsr, textNorm, ...settings }, installed) =>
    (await code()).throughAsr(await text.make(settings, installed), {
      normalize: normalizeAsr === true,
      textNorm: textNorm as TextNorm | undefined,
      targetLang: settings.targetLang,
    }),
});
