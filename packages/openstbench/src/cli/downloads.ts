import { existsSync } from "node:fs";
import { recogniser } from "@openstbench/asr/definitions";
import type { ResultWarning } from "@openstbench/core";
import { counted, type ModelUse } from "@openstbench/core/internal";
import { cardOf } from "../catalogue/models.ts";
import { membersOfAll, type Selected } from "../catalogue/select.ts";
import { recogniserFor } from "../catalogue/settings.ts";
import type { ScorePlan } from "../score.ts";
import { alignColumns, formatBytes, print, say } from "./terminal.ts";

type ModelChoice = { readonly use: ModelUse; readonly model: string | undefined };

/** `bytes` and `licence` are known only for a role's default model. */
type Need = {
  readonly role: string;
  readonly model: string | undefined;
  readonly state: "on disk" | "to download" | "remote";
  readonly bytes?: number;
  readonly licence?: string;
};

const choicesOf = (selected: readonly Selected[]): ModelChoice[] =>
  selected.flatMap(({ entry: { model: use }, description }) =>
    use ? [{ use, model: description.options?.model as string | undefined }] : [],
  );

function recognisersOf({ recognises, context: { samples, settings } }: ScorePlan): ModelChoice[] {
  const languages = recognises ? [...new Set(samples.map(({ targetLang }) => targetLang ?? ""))] : [];
  return languages.map((language) => ({
    use: recogniser,
    model: recogniserFor(language, settings),
  }));
}

async function needsOf(choices: readonly ModelChoice[]): Promise<Need[]> {
  const distinct = new Map(choices.map((choice) => [`${choice.use.role}=${choice.model}`, choice]));
  return Promise.all(
    [...distinct.values()].map(async ({ use, model }): Promise<Need> => {
      const { role } = use;
      if (use === recogniser && /^https?:/.test(model ?? "")) return { role, model: "an endpoint", state: "remote" };
      const card = await cardOf(use);
      const state = (await card.isLocal({ model })) ? "on disk" : "to download";
      if (model !== undefined) return { role, model, state };
      return { role, model: card.defaultModel, state, bytes: card.downloadBytes, licence: card.licence };
    }),
  );
}

/** Throws if a model that was named by its path lacks a file. */
export async function checkOwnModels(plan: ScorePlan): Promise<void> {
  for (const { use, model } of [...recognisersOf(plan), ...choicesOf(plan.selected)]) {
    if (model !== undefined && existsSync(model)) await (await cardOf(use)).pull({ model });
  }
}

/** One line on what `--metrics all` would add to the default choice. */
export async function sayWhatAllAdds({ selected, context }: ScorePlan): Promise<void> {
  const extra = (await membersOfAll(context)).filter(
    ({ metric }) => !selected.some((it) => it.metric.id === metric.id),
  );
  if (extra.length === 0) return;
  const missing = (await needsOf(choicesOf(extra))).filter(({ state }) => state === "to download");
  const bytes = missing.reduce((sum, need) => sum + (need.bytes ?? 0), 0);
  const cost = bytes > 0 ? `${formatBytes(bytes)} to download` : "nothing to download";
  say(`--metrics all would add ${extra.map(({ metric }) => metric.id).join(", ")} (${cost}).`);
}

/** The models that these plans use, each once. */
export const modelNeedsOf = (plans: readonly ScorePlan[]): Promise<Need[]> =>
  needsOf(plans.flatMap((plan) => [...recognisersOf(plan), ...choicesOf(plan.selected)]));

export const describeNeed = ({ role, model, state, bytes, licence }: Need): string =>
  `${role}: ${[model ?? "none given", state, state === "to download" && bytes && formatBytes(bytes), licence].filter(Boolean).join(", ")}`;

/** What `--dry-run` prints. */
export async function printPlan(plan: ScorePlan, warnings: readonly ResultWarning[], asJson: boolean): Promise<void> {
  const systems = plan.evaluation.systems.map(({ name, samples }) => ({ name, samples: samples.length }));
  const metrics = plan.selected.map(({ metric }) => metric.id);
  const models = await modelNeedsOf([plan]);
  if (asJson) return print(`${JSON.stringify({ systems, metrics, models, warnings }, null, 2)}\n`);

  const section = (heading: string, lines: readonly string[]) =>
    lines.map((line, index) => [index === 0 ? heading : "", line]);
  const systemLines = systems.map(({ name, samples }) => `${name}: ${counted(samples, "sample")}`);
  const modelLines = models.length > 0 ? models.map(describeNeed) : ["none, and nothing to download"];
  const rows = [
    section("Systems", systemLines),
    section("Metrics", [metrics.join(", ")]),
    section("Models", modelLines),
  ];
  print(alignColumns(rows.flat()));
}
