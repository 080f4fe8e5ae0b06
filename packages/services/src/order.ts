import { OptionError } from "@openstbench/core";
import { languagePolicy } from "@openstbench/language-policy";
import type { Settings } from "@openstbench/streaming/internal";
import type { Language, Order, Service } from "./vendor.ts";

/** The service, and what the user chose of it. */
export type Choice = Service & { readonly name: string; readonly model: string; readonly voice?: string };

/** From any spelling that the metrics take, such as `German`, `cmn`, `zho_Hant` or `pt_br`. */
function languageOf(spelling: string): Language | undefined {
  const code = languagePolicy(spelling).whisperLanguage ?? "";
  const names = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  if (!/^[a-z]{2,3}$/.test(code) || names.of(code) === undefined) return undefined;
  const subtags = /([-_][a-z]{4})?([-_]([a-z]{2}|\d{3}))?$/i.exec(spelling.trim())![0].replaceAll("_", "-");
  const locale = new Intl.Locale(code + subtags);
  return { code: locale.language, tag: locale.baseName };
}

function refuse(problem: string, remedy: string): never {
  throw new OptionError({ problem, remedy });
}

function targetOf({ name, targets }: Choice, spelling: string | undefined): Language {
  if (!spelling?.trim()) refuse(`the service ${name} needs a target language`, "Give the target language, such as de.");
  const target = languageOf(spelling);
  if (target && (targets?.includes(target.code) ?? true)) return target;
  const remedy = targets ? `Choose from ${targets.join(", ")}.` : "Give a language's code, such as de.";
  return refuse(`the service ${name} does not translate into "${spelling}"`, remedy);
}

/** What to ask of the service under these settings. Throws if it cannot be run so. */
export function orderFor(choice: Choice, { task, clock, sampleRate, sourceLang, targetLang }: Settings): Order {
  const { name, model, voice, modelPrefixes } = choice;
  if (clock === "virtual") refuse(`the service ${name} can be timed only in real time`, "Use the real clock.");
  if (sampleRate !== undefined && sampleRate !== choice.sampleRate) {
    refuse(`the service ${name} takes audio at ${choice.sampleRate} Hz only`, "Leave the sample rate out.");
  }
  if (modelPrefixes && !modelPrefixes.some((prefix) => model.startsWith(prefix))) {
    refuse(
      `the protocol of the model "${model}" is not known`,
      `Give a model that starts with ${modelPrefixes.join(" or ")}.`,
    );
  }
  if (voice !== undefined && !choice.hasVoices)
    refuse(`the service ${name} has no choice of voice`, "Leave the voice out.");
  if (voice !== undefined && task === "s2t")
    refuse("the task s2t has no speech", "Leave the voice out, or use the task s2s.");
  // A source such as `auto` is left for the service to detect.
  const source = sourceLang === undefined ? undefined : languageOf(sourceLang);
  return { model, voice, source, target: targetOf(choice, targetLang), wantsSpeech: task === "s2s" };
}
