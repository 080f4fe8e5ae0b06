import { isOpenSTBenchError, OptionError, type WorkContext } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import { type ModelCard, type ModelCheck, type ModelSettings, modelCacheFolder } from "@openstbench/runtime";
import { cardOf, MODEL_ROLES, type ModelRole } from "../catalogue/models.ts";
import { checkRoles, modelSettingsFor } from "../catalogue/settings.ts";
import { type ModelFlags, modelSettingsOf } from "./flags.ts";
import { withProgress } from "./progress.ts";
import { alignColumns, EXIT, formatBytes, print, say } from "./terminal.ts";

type Flags = ModelFlags & { readonly format?: string };

type Choice = { readonly role: string; readonly card: ModelCard; readonly settings: ModelSettings };

/** `asr:ja` and `metricx-qe` choose a second model for the card of another role. */
const cardRoleOf = (role: string) => role.replace(/^asr:.*/s, "asr").replace("metricx-qe", "metricx") as ModelRole;

/** The models that `score` would use with these flags, which for MetricX-23 are two. */
async function chosenModels({ model: models = {} }: Flags): Promise<Readonly<Record<string, string | undefined>>> {
  const given = models["metricx-qe"] ?? models.metricx;
  const qe = given && (await import("@openstbench/metricx")).metricxQeModel(given);
  return qe === given ? models : { ...models, "metricx-qe": qe };
}

/** With no role asked for, those that have a chosen model. */
async function choicesOf(asked: readonly string[], flags: Flags): Promise<Choice[]> {
  const settings = modelSettingsOf(flags);
  const models = await chosenModels(flags);
  const chosen = Object.keys(models);
  const roles = new Set(
    asked.length === 0 ? chosen : asked.flatMap((role) => (role === "all" ? [...MODEL_ROLES, ...chosen] : role)),
  );
  checkRoles({ ...settings, models: Object.fromEntries([...roles, ...chosen].map((role) => [role, ""])) });
  return Promise.all(
    [...roles].map(async (role) => {
      const shared = modelSettingsFor(cardRoleOf(role), settings);
      return {
        role,
        card: await cardOf(cardRoleOf(role)),
        settings: { ...shared, model: models[role] ?? shared.model },
      };
    }),
  );
}

const modelOf = ({ card, settings }: Choice) => settings.model ?? card.defaultModel;

/** Works through the choices. A model that cannot be had is reported, sets the exit status, and does not stop the rest. */
async function forEachModel(
  choices: readonly Choice[],
  work: (choice: Choice, context: WorkContext) => Promise<void>,
): Promise<void> {
  for (const choice of choices) {
    try {
      await withProgress((context) => work(choice, context));
    } catch (error) {
      if (!isOpenSTBenchError(error) || error.code === "OPENSTBENCH_OPTION") throw error;
      say(`error: ${choice.role}: ${error.message}`);
      process.exitCode = EXIT.couldNotRun;
    }
  }
}

export async function listModels(flags: Flags): Promise<void> {
  const rows = await Promise.all(
    (await choicesOf(["all"], flags)).map(async (choice) => {
      const { role, card, settings } = choice;
      const isDefault = modelOf(choice) === card.defaultModel;
      return {
        role,
        model: modelOf(choice) ?? null,
        onDisk: await card.isLocal(settings),
        downloadBytes: isDefault ? card.downloadBytes : null,
        licence: isDefault ? card.licence : null,
      };
    }),
  );
  if (flags.format === "json") return print(`${JSON.stringify(rows, null, 2)}\n`);
  const cells = rows.map(({ role, model, onDisk, downloadBytes, licence }) => [
    role,
    model ?? "(give one with --model)",
    downloadBytes === null ? "" : formatBytes(downloadBytes),
    onDisk ? "yes" : "no",
    licence ?? "",
  ]);
  print(alignColumns([["Role", "Model", "Size", "On disk", "Licence"], ...cells]));
  say(`Models are kept in ${modelCacheFolder()}`);
}

export async function pullModels(roles: readonly string[], flags: Flags): Promise<void> {
  const choices = await choicesOf(roles, flags);
  if (choices.length === 0)
    throw new OptionError({
      problem: "no model was named",
      remedy: `Give "all", or some of ${MODEL_ROLES.join(", ")}.`,
    });
  await forEachModel(choices, async (choice, context) => {
    await choice.card.pull({ ...choice.settings, ...context });
    print(alignColumns([[`${choice.role}: ${modelOf(choice)} is on disk`]]));
  });
}

async function choicesOnDisk(flags: Flags): Promise<Choice[]> {
  const all = await choicesOf(["all"], flags);
  const onDisk = await Promise.all(all.map(({ card, settings }) => card.isLocal({ model: settings.model })));
  return all.filter((_, index) => onDisk[index]);
}

export async function verifyModels(roles: readonly string[], flags: Flags): Promise<void> {
  const asked = await choicesOf(roles, flags);
  const checks: (ModelCheck & { role: string })[] = [];
  await forEachModel(asked.length > 0 ? asked : await choicesOnDisk(flags), async (choice, context) => {
    const found = await choice.card.verify({ ...choice.settings, ...context });
    if (found.length === 0)
      say(
        `${choice.role}: no answers are published for ${modelOf(choice) ?? choice.card.label}, so it was not checked.`,
      );
    checks.push(...found.map((check) => ({ role: choice.role, ...check })));
  });

  const shown = (value: number | string) => (typeof value === "number" ? value.toFixed(5) : value);
  const cells = checks.map(({ role, name, expected, got, passed }) => [
    role,
    shown(expected),
    shown(got),
    passed ? "pass" : "FAIL",
    name,
  ]);
  if (flags.format === "json") print(`${JSON.stringify(checks, null, 2)}\n`);
  else if (checks.length > 0) print(alignColumns([["Role", "Expected", "Got", "Result", "Case"], ...cells]));

  const failed = checks.filter(({ passed }) => !passed).length;
  if (checks.length === 0) {
    say('Nothing was verified. "openstbench models list" shows what is on disk.');
    process.exitCode = EXIT.couldNotRun;
  } else if (failed > 0) {
    say(
      `${failed} of ${counted(checks.length, "answer")} differ. A fine-tuned or other model is bound to; the publisher's own must not.`,
    );
    process.exitCode = EXIT.requirementMissed;
  } else say(`All ${counted(checks.length, "answer")} agree.`);
}
