import type { Sample, Warning } from "@openstbench/core";
import { counted, fieldsOfKind } from "@openstbench/core/internal";
import { quote } from "../wording.ts";

const NOT_FOUND = ": no such file";

export function missingClips(samples: readonly Sample[]): Warning[] {
  const lacking = samples.filter(({ absent }) => absent !== undefined);
  return fieldsOfKind("clip").flatMap(({ name: field }) => {
    const own = lacking.filter(({ absent }) => absent![field]?.reason.endsWith(NOT_FOUND));
    if (own.length === 0) return [];
    const path = own[0]!.absent![field]!.reason.slice(0, -NOT_FOUND.length);
    const message = `Could not find ${own.length} of ${counted(samples.length, `${field.replace("Audio", "")} clip`)}, such as ${quote(path, 300)}.`;
    return [{ code: "missing-audio", message, samples: own.map(({ id }) => id) }];
  });
}
