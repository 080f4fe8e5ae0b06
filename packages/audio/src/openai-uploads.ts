// What OpenAI's audio routes take, for the recogniser and for a suite's `http` system alike.

/** Its API, in any region. A compatible server has models and limits of its own. */
export const isOpenAi = ({ hostname }: URL): boolean => /^([a-z]+\.)?api\.openai\.com$/.test(hostname);

/** The "25 MB" of its guide, as its refusals state it. */
export const OPENAI_MOST_BYTES = 26_214_400;

/** What replaces its earlier models for files. */
export const OPENAI_MODEL = "gpt-transcribe";

/** The end of `whisper-1`, the `gpt-4o` transcribers and `audio/translations`. For messages: no clock is read. */
export const OPENAI_WITHDRAWAL = "2027-02-26";

/** The models that end then. */
export const isBeingWithdrawn = (model: string): boolean => /(^|\/)(whisper-1$|gpt-4o-(mini-)?transcribe)/.test(model);

/** Such a model passes over `language` without a word. A gateway may put a name before it, and a snapshot a date after. */
export const takesLanguageList = (model: string): boolean => /(^|\/)gpt-transcribe(-|$)/.test(model);
