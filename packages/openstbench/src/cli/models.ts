import { isOpenSTBenchError, OptionError, type WorkContext } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import { type ModelCard, type ModelCheck, type ModelSettings, modelCacheFolder } from "@openstbench/runtime";
import { cardOf, checkRoles, isChosenBy, modelUses, rolesOf } from "../catalogue/models.ts";
import { loadPlugins } from "../catalogue/plugins.ts";
import { modelSettingsFor, rolesNamedIn } from "../catalogue/settings.ts";
import { type ModelFlags, modelSettingsOf, type PluginFlags } from "./flags.ts";
import { withProgress } from "./progress.ts";
import { alignColumns, EXIT, formatBytes, print, say } from "./terminal.ts";

export type ModelsFlags = ModelFlags & PluginFlags & { readonly format?: string };

type Choice = { readonly role: string; readonly card: ModelCard; readonly settings: ModelSettings };

/** With no role asked for, those that have a chosen model. */
async function choicesOf(asked: readonly string[], flags: ModelsFlags): Promise<Choice[]> {
  const plugins = await loadPlugins(flags.plugin);
  const uses = await modelUses(plugins);
  const models = { ...flags.model };
  // As in `score`, choosing a role's model may choose other weights for its variant.
  for (const { role, variant } of uses) {
    const given = variant && (models[variant.role] ?? models[role]);
    if (variant && given && variant.modelFor(given) !== given) models[variant.role] = variant.modelFor(given);
  }
  const settings = { ...modelSettingsOf(flags), models };
  const chosen = Object.keys(models);
  const names =
    asked.length === 0 ? chosen : asked.flatMap((it) => (it === "all" ? [...rolesOf(uses), ...chosen] : it));
  await checkRoles([...names, ...rolesNamedIn(settings)], plugins);
  return Promise.all(
    [...new Set(names)].map(async (name) => {
      const use = uses.find((it) => isChosenBy(it, name))!;
      return { role: name, card: await cardOf(use), settings: modelSettingsFor(use.role, settings, name) };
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

const abbreviated = (revision: string) => revision.replace(/([0-9a-f]{7})[0-9a-f]{33,}$/, "$1");

export async function listModels(flags: ModelsFlags): Promise<void> {
  const rows = await Promise.all(
    (await choicesOf(["all"], flags)).map(async (choice) => {
      const { role, card, settings } = choice;
      const isDefault = modelOf(choice) === card.defaultModel;
      const revisions = await card.revisions?.(settings);
      return {
        role,
        model: modelOf(choice) ?? null,
        pin: revisions?.pinned ?? null,
        onDisk: await card.isLocal(settings),
        revisionOnDisk: revisions?.onDisk ?? null,
        downloadBytes: isDefault ? card.downloadBytes : null,
        licence: isDefault ? card.licence : null,
      };
    }),
  );
  if (flags.format === "json") return print(`${JSON.stringify(rows, null, 2)}\n`);
  const cells = rows.map(({ role, model, pin, onDisk, revisionOnDisk, downloadBytes, licence }) => [
    role,
    model ?? "(give one with --model)",
    abbreviated(pin ?? ""),
    downloadBytes === null ? "" : formatBytes(downloadBytes),
    revisionOnDisk && revisionOnDisk !== pin ? `yes, at ${abbreviated(revisionOnDisk)}` : onDisk ? "yes" : "no",
    licence ?? "",
  ]);
  print(alignColumns([["Role", "Model", "Pin", "Size", "On disk", "Licence"], ...cells]));
  say(`Models are kept in ${modelCacheFolder()}`);
}

export async function pullModels(roles: readonly string[], flags: ModelsFlags): Promise<void> {
  const choices = await choicesOf(roles, flags);
  if (choices.length === 0)
    throw new OptionError({
      problem: "no model was named",
      remedy: `Give "all", or some of ${rolesOf(await modelUses(await loadPlugins(flags.plugin))).join(", ")}.`,
    });
  await forEachModel(choices, async (choice, context) => {
    await choice.card.pull({ ...choice.settings, ...context });
    print(alignColumns([[`${choice.role}: ${modelOf(choice)} is on disk`]]));
  });
}

async function choicesOnDisk(flags: ModelsFlags): Promise<Choice[]> {
  const all = await choicesOf(["all"], flags);
  const onDisk = await Promise.all(all.map(({ card, settings }) => card.isLocal({ model: settings.model })));
  return all.filter((_, index) => onDisk[index]);
}

export async function verifyModels(roles: readonly string[], flags: ModelsFlags): Promise<void> {
  const asked = await choicesOf(roles, flags);
  const checks: (ModelCheck & { role: string })[] = [];
  await forEachModel(asked.length > 0 ? asked : await choicesOnDisk(flags), async (choice, context) => {
    const { role, card, settings } = choice;
    const found = await card.verify({ ...settings, ...context });
    if (found.length === 0)
      say(`${role}: no answers are published for ${modelOf(choice) ?? card.label}, so it was not checked.`);
    checks.push(...found.map((check) => ({ role, ...check })));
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
      `${failed} of ${counted(checks.length, "answer")} differ. That is expected of a fine-tuned or other model, but not of the publisher's own.`,
    );
    process.exitCode = EXIT.requirementMissed;
  } else say(`All ${counted(checks.length, "answer")} agree.`);
}
