import { existsSync } from "node:fs";
import { join } from "node:path";
import { encodeWav } from "@openstbench/audio";
import { loadSystems } from "@openstbench/dataset";
import { LAYOUTS } from "@openstbench/dataset/internal";
import { clearCache } from "@openstbench/engine";
import { EVENT_CLASSES } from "@openstbench/events";
import { expect, test } from "vitest";
import { resultOfCli, runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { EMOTION_TABLES, EVENT_TABLE } from "../../../dataset/src/labels/tables.ts";
import { readLabels } from "../../../emotion/src/labels.ts";
import { findEntry } from "../catalogue/find.ts";

const seconds = (count: number) =>
  encodeWav({ samples: new Float32Array(16_000 * count).fill(0.1), sampleRate: 16_000 });

const mustC = () =>
  folderWith({
    "en-de/data/dev/wav/ted_1.wav": seconds(6),
    "en-de/data/dev/txt/dev.yaml": ["1, offset: 0", "2, offset: 1", "3, offset: 3"]
      .map((times) => `- {duration: ${times}, speaker_id: spk.1, wav: ted_1.wav}\n`)
      .join(""),
    "en-de/data/dev/txt/dev.en": "One.\nTwo.\nThree.\n",
    "en-de/data/dev/txt/dev.de": "Eins.\nZwei.\nDrei.\n",
    "agent.mjs": "export default async function* (audio) { for await (const _ of audio); yield 'Eins.' }",
  });

test("the label tables name the models' classes, and the layouts our metrics", async () => {
  const classesOf = (...tables: object[]) => tables.flatMap(Object.values).filter((name) => name !== null);
  expect(readLabels(undefined)).toEqual(expect.arrayContaining(classesOf(...Object.values(EMOTION_TABLES))));
  expect(EVENT_CLASSES).toEqual(expect.arrayContaining(classesOf(EVENT_TABLE)));
  for (const id of Object.values(LAYOUTS).flatMap(({ metrics = [] }) => metrics)) {
    if (id !== "default") expect((await findEntry(id))?.id).toBe(id);
  }
});

test("clearing the cache removes the clips that were unpacked", async () => {
  const { systems } = await loadSystems({ layout: "must-c", manifest: mustC(), limit: 1 });
  const clip = systems[0]!.samples[0]!.sourceAudio as string;
  expect(existsSync(clip)).toBe(true);
  await clearCache();
  expect(existsSync(clip)).toBe(false);
});

test("latency runs the first sentences of a download, and its log scores the same later", async () => {
  const cwd = mustC();
  const set = "latency --source en-de --layout must-c --split dev --limit 2 --quality";
  const { systems } = await resultOfCli(
    `${set} --agent-script agent.mjs --clock virtual --segment-size 1000`.split(" "),
    { cwd },
  );
  // The one word comes at the end of each sentence, which last one and two seconds.
  expect(systems[0]).toMatchObject({ scores: { al: { value: 1500, scored: 2 }, bleu: { scored: 2 } } });
  const later = await resultOfCli([...set.split(" "), "--log", join(cwd, "output")], { cwd });
  expect(later.systems).toEqual(systems);
});

test("a sample that a log lacks is excused only where the download lacks its clip", async () => {
  const line = (id: string) => JSON.stringify({ id, prediction: "x", delays: [9], source_length: 9 });
  const skipsWith = async (...heard: string[]) => {
    const manifest = ["id,source_audio,reference", ..."abc"].map((id, row) => (row ? `${id},${id}.wav,x` : id));
    const clips = Object.fromEntries(heard.map((id) => [`${id}.wav`, seconds(1)]));
    const cwd = folderWith({ "set.csv": manifest.join("\n"), "instances.log": line("a"), ...clips });
    const { systems } = await resultOfCli(["score", "set.csv", "--log", "instances.log", "--metrics", "chrf"], { cwd });
    return systems[0]!.scores.chrf!.skipped;
  };
  expect(await Promise.all([skipsWith("a", "b"), skipsWith()])).toEqual([
    { "no-output": 1, "source-missing": 1 },
    { "no-output": 2 },
  ]);
});

test("score chooses those of a layout's metrics that the inputs allow", async () => {
  const names = ["03-01-02-01-01-01-01.wav", "03-01-05-01-01-01-01.wav"];
  const cwd = folderWith({
    ...Object.fromEntries(names.map((name) => [`set/Actor_01/${name}`, seconds(1)])),
    [`out/${names[0]}`]: seconds(2),
  });
  const line = "score set --layout ravdess --limit 1 --label angry= --target-audio out --dry-run --format json";
  // The one sample is calm, which has no class, so there is no accuracy.
  expect(JSON.parse((await runCli(line.split(" "), { cwd })).stdout)).toMatchObject({
    systems: [{ name: "out", samples: 1 }],
    metrics: ["emotion-similarity"],
    warnings: [],
  });
});
