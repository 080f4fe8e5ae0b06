import { expect, test } from "vitest";
import { tone } from "../test/audio.ts";
import { withoutLastWait } from "./last-wait.ts";
import { OutputCollector } from "./outputs.ts";
import { settingsOf } from "./settings.ts";

/** Pieces of 100 ms at these levels, one a second from the first second on, for a source of 1.5 s. */
function recordingOf(levels: readonly number[]) {
  const collector = new OutputCollector(settingsOf({ task: "s2s" }), 1500);
  for (const [i, level] of levels.entries()) {
    collector.add({ audio: tone(100, level, 24_000) }, { delay: 1000, elapsedMs: 1000 * (i + 1) });
  }
  const { audio, output } = collector.finish();
  return { audio, trace: { sourceType: "speech", sourceLength: 1500, output, wallMs: 20_000 } } as const;
}

test.for<[string, number[], number, number]>([
  ["zeros before and between sounds stay, and those after go", [0, 0.3, 0, 0.3, 0, 0], 4, 4000],
  ["a hiss far under the speech goes", [0.3, 0.3, 0.002, 0.002], 2, 2000],
  ["a soft ending stays", [0.3, 0.02, 0], 2, 2000],
  ["a sample lasts as long as its source at least", [0.3, 0], 1, 1500],
  ["silence alone is no output", [0, 0], 0, 1500],
])("%s", async ([, levels, pieces, wallMs]) => {
  const kept = recordingOf(levels.slice(0, pieces));
  expect(await withoutLastWait(recordingOf(levels))).toEqual({ ...kept, trace: { ...kept.trace, wallMs } });
});
