import type { Sample, Warning } from "@openstbench/core";
import { counted, fieldsOfKind } from "@openstbench/core/internal";
import { quote } from "../wording.ts";

export function missingClips(samples: readonly Sample[]): Warning[] {
  const lacking = samples.filter(({ absent }) => absent !== undefined);
  return fieldsOfKind("clip").flatMap(({ name: field }) => {
    const own = lacking.filter(({ absent }) => absent![field]);
    if (own.length === 0) return [];
    const path = own[0]!.absent![field]!.reason.replace(/: no such file$/, "");
    const message = `Could not find ${own.length} of ${counted(samples.length, `${field.replace("Audio", "")} clip`)}, such as ${quote(path, 300)}.`;
    return [{ code: "missing-audio", message, samples: own.map(({ id }) => id) }];
  });
}
