import { existsSync } from "node:fs";
import { recogniser } from "@openstbench/asr/definitions";
import { ModelError, OptionError } from "@openstbench/core";
import type { ModelCard, ModelUse } from "@openstbench/core/internal";
import { optionWord } from "@openstbench/core/internal";
import { nearest } from "../nearest.ts";
import { allEntries, type Plugins } from "./find.ts";

/** The use of each model by the recogniser and the metrics. Several may have the same role. */
export async function modelUses(plugins: Plugins = []): Promise<ModelUse[]> {
  return [recogniser, ...(await allEntries(plugins)).flatMap(({ model }) => model ?? [])];
}

export const rolesOf = (uses: readonly ModelUse[]) => [...new Set(uses.map(({ role }) => role))];

/** Whether `--model NAME=…` chooses a model for this use: by its role, its variant's, or `asr:LANGUAGE`. */
export const isChosenBy = ({ role, variant }: ModelUse, name: string): boolean =>
  name === role || name === variant?.role || (role === recogniser.role && /^asr:./.test(name));

export async function checkRoles(names: readonly string[], plugins: Plugins = []): Promise<void> {
  const others = names.filter((name) => !isChosenBy(recogniser, name));
  const uses = others.length === 0 ? [] : await modelUses(plugins);
  const unknown = others.find((name) => !uses.some((use) => isChosenBy(use, name)));
  if (unknown === undefined) return;
  const roles = [...rolesOf(uses), ...new Set(uses.flatMap(({ variant }) => variant?.role ?? []))];
  throw new OptionError({
    problem: `there is no model role "${unknown}"`,
    remedy: `${nearest(unknown, roles)}The roles are ${roles.join(", ")}, and asr:LANGUAGE.`,
  });
}

/** A plugin need state no more than its role. Its model is then a path, which cannot be downloaded or verified. */
export async function cardOf({ loadCard, variant: _variant, ...stated }: ModelUse): Promise<ModelCard> {
  const card: ModelCard = {
    label: stated.role,
    defaultModel: undefined,
    downloadBytes: 0,
    licence: "not stated",
    isLocal: async ({ model = card.defaultModel } = {}) => existsSync(model ?? ""),
    async pull(options) {
      if (await card.isLocal(options)) return;
      const remedy = `Fetch it as the plugin's author says, and name it with ${optionWord("models", [card.role, "PATH"])}.`;
      throw new ModelError({ problem: "its plugin has no way to download it", remedy });
    },
    verify: async () => [],
    ...(await loadCard?.()),
    ...stated,
  };
  return card;
}
