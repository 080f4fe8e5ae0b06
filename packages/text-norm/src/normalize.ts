import { InputError } from "@openstbench/core";
import { checkOptions, LANGUAGE } from "@openstbench/core/internal";
import { whisperForm } from "./rules.ts";
import { codeOf, dialectOf } from "./spoken/dialect.ts";
import { spokenForm } from "./spoken/index.ts";

function checkedLanguage(owner: string, text: unknown, language: string | undefined): string | undefined {
  checkOptions(owner, { language }, { language: LANGUAGE });
  if (typeof text === "string") return language;
  throw new InputError({ problem: `${owner} got no text`, remedy: "Give it one string." });
}

/**
 * A text under the rule `spoken`, which gives one form to texts that are said alike: `Dr. Lee paid $10.` and
 * `doctor lee paid ten dollars`. Without `language`, only what holds in all languages is done.
 */
export const normalizeAsSpoken = (text: string, language?: string): string =>
  spokenForm(dialectOf(checkedLanguage("normalizeAsSpoken()", text, language)))(text);

/**
 * A text as openai-whisper 20250625 normalises it: by its English normaliser if `language` is English, and otherwise
 * by its basic one, which turns vowel signs into spaces. Like those, it may leave a space at either end.
 */
export const normalizeAsWhisper = (text: string, language?: string): string =>
  whisperForm(codeOf(checkedLanguage("normalizeAsWhisper()", text, language)))(text);
