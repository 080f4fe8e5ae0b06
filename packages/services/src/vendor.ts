// What a vendor's file must say. Sockets, pacing, retries and keys are the same for all, and are not its concern.
import type { Message } from "./message.ts";

/** What is known of a service before its file is loaded, so that a run can be checked at once. */
export type Service = {
  /** The first that is set holds the key. */
  readonly keyVariables: readonly string[];
  readonly defaultModel: string;
  /** How a model's name must begin, where the protocol depends on it. */
  readonly modelPrefixes?: readonly string[];
  /** Of the audio that it takes. */
  readonly sampleRate: number;
  readonly chunkMs: number;
  /** Left out where the vendor's list is not known. */
  readonly targets?: readonly string[];
  readonly hasVoices?: boolean;
  load(): Promise<{ readonly vendor: Vendor }>;
};

/** `code` is the language alone, as `pt`. `tag` is BCP 47, with any script and region, as `pt-BR`. */
export type Language = { readonly code: string; readonly tag: string };

/** What one session is asked to do. */
export type Order = {
  readonly model: string;
  readonly voice?: string;
  readonly source?: Language;
  readonly target: Language;
  readonly wantsSpeech: boolean;
};

/** What a server's message means. */
export type Meaning =
  /** Audio may be sent from now on. */
  | { readonly kind: "ready" }
  /** Base64 of mono 16-bit little-endian PCM. */
  | { readonly kind: "speech"; readonly base64: string; readonly sampleRate: number }
  /** More of the translation, to be added with no separator. */
  | { readonly kind: "delta"; readonly text: string }
  /** The whole translation so far. */
  | { readonly kind: "whole"; readonly text: string }
  /** The connection is about to be cut, whether or not the translation is whole. */
  | { readonly kind: "leaving" }
  | { readonly kind: "failed"; readonly said: string }
  | { readonly kind: "done" };

/** One session's messages, both ways. */
export type Dialogue = {
  readonly opening: object;
  audio(base64: string): object;
  readonly closing: object;
  /** Gives nothing for a message that does not matter. */
  read(message: Message): readonly Meaning[];
};

export type Vendor = {
  /** Where the user gives no address. It may read the vendor's environment variables. */
  baseUrl(): string;
  /** Follows the base address. */
  readonly path: string;
  query?(model: string): Record<string, string>;
  headers(key: string): Record<string, string>;
  /** It never says that it is done, so a session ends when it has been quiet for a while. */
  readonly openEnded?: boolean;
  /** A connection that is cut after this long has met the vendor's limit, and would meet it again. */
  readonly cutsAfterMs?: number;
  begin(order: Order): Dialogue;
};
