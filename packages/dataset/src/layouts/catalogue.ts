// The layouts by name. Their readers are in `open.ts`, so that this list costs nothing to load.

/** `metrics` are those that the data set is for. `default` stands for the usual choice. */
type Purpose = { readonly metrics?: readonly string[] };

const EMOTION: Purpose = { metrics: ["emotion-similarity", "emotion-accuracy"] };

const PURPOSES = {
  mslt: { metrics: ["default", "utmos"] },
  ravdess: EMOTION,
  "mcae-spps": EMOTION,
  "nonverbal-tts": { metrics: ["event-map"] },
  fleurs: {},
  covost2: {},
  "must-c": {},
  acl6060: {},
  audiofolder: {},
  parquet: {},
} satisfies Record<string, Purpose>;

export type LayoutName = keyof typeof PURPOSES;

export const LAYOUTS: Readonly<Record<string, Purpose>> = PURPOSES;
