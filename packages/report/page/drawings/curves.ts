/** Which systems are settings of one. Only their names can say, and the reader chooses how to read those. */
import { groupedBy } from "@openstbench/core/internal";
import type { CurveRule } from "../../src/chart-options.ts";
import type { ShownSystem } from "../view/systems.ts";

/** One system, or the settings of one under the look of the first. */
export type Curve = Pick<ShownSystem, "label" | "look"> & {
  /** `at` is the place among the systems that were given. */
  readonly members: readonly { readonly at: number; readonly setting?: string }[];
};

type Split = (label: string) => { readonly family: string; readonly setting: string } | undefined;

const SPLITS: Readonly<Record<CurveRule, Split>> = {
  "at-sign"(label) {
    const [, family, setting] = /^(.+)@([^@]+)$/.exec(label) ?? [];
    return family === undefined ? undefined : { family, setting: setting! };
  },
  numbers(label) {
    const [, before, setting, after] = /^(.*?)(\d+(?:\.\d+)?)(\D*)$/.exec(label) ?? [];
    return setting === undefined ? undefined : { family: `${before}…${after}`, setting };
  },
  none: () => undefined,
};

export function curvesOf(systems: readonly ShownSystem[], rule: CurveRule): Curve[] {
  const splits = systems.map((system, at) => ({ system, at, ...SPLITS[rule](system.label) }));
  return [...groupedBy(splits, ({ family, at }) => family ?? at).values()].map((members) => {
    const { system, at, family } = members[0]!;
    return members.length > 1 ? { label: family!, look: system.look, members } : { ...system, members: [{ at }] };
  });
}

export const joinsAny = (systems: readonly ShownSystem[], rule: CurveRule) =>
  curvesOf(systems, rule).length < systems.length;
