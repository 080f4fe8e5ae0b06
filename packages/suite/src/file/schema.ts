// The keys of a suite file. Its checks, its types and the published JSON Schema all follow from here.
import { LAYOUTS } from "@openstbench/dataset/internal";
import { SERVICE_NAMES } from "@openstbench/services/internal";
import { z } from "zod";

/** The reader takes `1.10` or `true` as they were typed, so an editor must not mark them either. */
const scalar = z.string().meta({ type: ["string", "number", "boolean"] });
const text = (meaning: string) => z.string().min(1).describe(meaning);
const texts = (meaning: string) => z.array(z.string().min(1)).min(1).describe(meaning);
const count = (meaning: string) => z.int().min(1).describe(meaning);
const byName = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value);

export const setSchema = z.strictObject({
  path: text("A manifest, or with `layout` the download."),
  layout: z.enum(Object.keys(LAYOUTS)).optional().describe("The data set's shape, as it is downloaded."),
  split: text("Such as dev or test.").optional(),
  limit: count("Only the first samples.").optional(),
  source_lang: text("For the samples that name none.").optional(),
  target_lang: text("For the samples that name none.").optional(),
  columns: byName(z.union([scalar, z.array(scalar)]))
    .optional()
    .describe("By field, the column that holds it."),
  labels: byName(z.string().nullable()).optional().describe("By label, the model's class, or null to leave it out."),
  inline_events: z.boolean().optional().describe("Reads tags such as [laugh] in the source text as events."),
  glossary: text("A file of terms and their translations, for term-accuracy.").optional(),
  encoding: text("Of the text files that are not UTF-8.").optional(),
  metrics: texts("Default: what the layout is for, else as in `score`.").optional(),
  group_by: texts("Also scores each value of these columns apart.").optional(),
  resample_by: text("Draws whole talks or speakers for intervals and tests.").optional(),
});

const live = {
  sets: texts("The sets to run it on. Default: all.").optional(),
  version: scalar.optional().describe("Change it to run the system again where nothing else shows a change."),
  time_limit: z.number().positive().optional().describe("Seconds for a sample; for `batch`, between two outputs."),
};
const parallel = { ...live, concurrency: count("Samples in flight at once. Default: 1.").optional() };
const keyed = {
  key_env: z
    .string()
    .regex(/^[A-Z_][A-Z\d_]*$/)
    .optional()
    .describe("The variable that holds the key."),
};
const streamed = {
  ...parallel,
  task: z
    .enum(["s2t", "s2s"])
    .optional()
    .describe("Speech to text, or to speech. Default: s2s for a service, else s2t."),
  clock: z.enum(["real", "virtual"]).optional(),
  segment_size: z.number().min(1).optional().describe("The length of each chunk of source, in ms."),
  sample_rate: count("Resamples the source.").optional(),
};

const storedSchema = z.strictObject({
  hypothesis: text("Its text.").optional(),
  target_audio: text("Its speech.").optional(),
  asr_text: text("Transcripts of its speech.").optional(),
  log: text("Its streaming log.").optional(),
  system: text("The name under which the set's own manifest has its outputs.").optional(),
});

/** A system's kind is the one of these keys that it has. */
export const KINDS = {
  command: z.strictObject({ command: z.array(scalar).min(1).describe("Run once per sample."), ...parallel }),
  batch: z.strictObject({ batch: z.array(scalar).min(1).describe("Run once per set."), ...live }),
  http: z.strictObject({
    http: text("The base address of an OpenAI-compatible server, or one of its audio routes."),
    model: text("The model to ask for.").optional(),
    fields: byName(scalar).optional().describe("Further fields of the request, such as to_language: '{target_lang}'."),
    speech_model: text("Has the text spoken by this model at audio/speech.").optional(),
    voice: text("The voice of `speech_model`.").optional(),
    ...keyed,
    ...parallel,
  }),
  agent: z.strictObject({
    agent: text("A streaming agent in TypeScript, JavaScript or Python."),
    class: text("The class or export to take from it.").optional(),
    python: text("The interpreter for a Python agent.").optional(),
    ...streamed,
  }),
  simuleval: z.strictObject({
    simuleval: text("Where `simuleval --standalone` listens."),
    keep_feeding: z.boolean().optional().describe("Resets an agent that finishes early, and feeds it the rest."),
    ...streamed,
  }),
  simulstream: z.strictObject({
    simulstream: text("simulstream's WebSocket server or processor service."),
    chunk_size: z.number().min(1).optional().describe("The WebSocket server's chunk length, in ms."),
    ...streamed,
  }),
  service: z.strictObject({
    service: z.enum(SERVICE_NAMES).describe("A vendor's live translation."),
    model: text("Default: the vendor's current model.").optional(),
    url: text("Another host of the same service.").optional(),
    voice: text("Where the vendor offers a choice.").optional(),
    ...keyed,
    ...streamed,
  }),
  outputs: z.strictObject({ outputs: byName(storedSchema).describe("By set, what the system gave earlier.") }),
};

const aspectSchema = z.strictObject({ set: text("The set.").optional(), metric: text("The metric.").optional() });

const withEntries = <Set extends z.ZodType, System extends z.ZodType>(set: Set, system: System) =>
  z.strictObject({
    $schema: z.string().optional(),
    sets: byName(set).describe("The data sets, by name. Paths start from this file's folder."),
    systems: byName(system).describe("The systems, by name. The first is the baseline."),
    models: byName(text("A path, hub id or short name.")).optional().describe("By role, the model that scores."),
    plugins: texts("Modules that export metrics of your own.").optional(),
    aspects: byName(aspectSchema).optional().describe("By aspect, what stands for it in the report."),
  });

/** Sets and systems are checked one by one, since the faults of a union name no key. */
export const outlineSchema = withEntries(z.unknown(), z.unknown());

export const suiteSchema = withEntries(setSchema, z.union(Object.values(KINDS)));

export type Kind = keyof typeof KINDS;
export type SetKeys = z.infer<typeof setSchema>;
export type SystemKeys<Of extends Kind = Kind> = z.infer<(typeof KINDS)[Of]>;
export type Outline = z.infer<typeof outlineSchema>;
