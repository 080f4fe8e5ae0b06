import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { decodeAudio, encodeWav } from "@openstbench/audio";
import { describe, expect, test } from "vitest";
import { download, shard, wav } from "../../test/downloads.ts";
import { clips, type Files, table } from "../../test/helpers.ts";
import { LAYOUTS } from "../internal.ts";

const saying = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

describe("mslt", () => {
  const snt = (text: string) => Buffer.from(`\ufeff${text}\r\n`, "utf16le");
  const utterance = (stem: string, spoken: string, texts: Record<string, string>): Files => ({
    [`${stem}.T0.${spoken}.wav`]: "",
    ...Object.fromEntries(Object.entries(texts).map(([tier, text]) => [`${stem}.${tier}.snt`, snt(text)])),
  });
  const EN = "MSLT_Corpus/Data/MSLT_Dev_EN_20170914";
  const files = {
    ...utterance(`${EN}/MSLT_Dev_EN_0010`, "en", { "T2.en": "Good.", "T3.zh": "好。", "T3.ja": "いい。" }),
    ...utterance(`${EN}/MSLT_Dev_EN_0002`, "en", {
      "T1.en": "um <SPN/> hi",
      "T2.en": "Hi.\r\nSit down.",
      "T3.zh": "你好。",
    }),
    ...utterance(`${EN}/MSLT_Dev_EN_0003`, "en", { "T1.en": "<UNIN/>", "T2.en": "", "T3.zh": "" }),
    ...utterance("MSLT_Corpus/Data/MSLT_Dev_ZH_20170914/MSLT_Dev_CH_0003", "ch", {
      "T2.ch": "谢谢",
      "T3.en": "Thanks.",
    }),
    ...utterance("MSLT_Corpus/Data/MSLT_Test_JA/MSLT_Test_JP_0001", "jp", { "T2.jp": "はい", "T3.en": "Yes." }),
  };
  const toChinese = { split: "dev", sourceLang: "en", targetLang: "zh" };

  test.for([".", "MSLT_Corpus", "MSLT_Corpus/Data", EN])("gives T2 and T3 from %s", async (path) => {
    const { samples, column, said } = await download("mslt", files).read(toChinese, path);
    expect(samples).toMatchObject([
      { id: "MSLT_Dev_EN_0002", source: "Hi. Sit down.", references: ["你好。"], sourceLang: "en", targetLang: "zh" },
      { id: "MSLT_Dev_EN_0010", source: "Good.", references: ["好。"] },
    ]);
    expect(column("sourceAudio")[1]).toBe(`${EN}/MSLT_Dev_EN_0010.T0.en.wav`);
    expect(said).toEqual(saying(/left out 1 utterance with no translation into zh: "MSLT_Dev_EN_0003"/));
  });

  test.for(["utf16le", "utf8"] as const)("reads %s without a byte-order mark", async (encoding) => {
    const texts = { "MSLT_Dev_EN_1.T2.en.snt": "Good.", "MSLT_Dev_EN_1.T3.zh.snt": "好。" };
    const bare = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text, encoding)]));
    expect((await download("mslt", bare).read()).samples).toMatchObject([{ source: "Good.", references: ["好。"] }]);
  });

  test.for(["", "\ufeff"])("reads a file that was saved again as UTF-8 beside one in UTF-16", async (mark) => {
    const mixed = { "MSLT_Dev_EN_1.T2.en.snt": snt("Good."), "MSLT_Dev_EN_1.T3.zh.snt": `${mark}你好。` };
    expect((await download("mslt", mixed).read()).samples).toMatchObject([{ source: "Good.", references: ["你好。"] }]);
  });

  test("knows ch as Chinese and jp as Japanese", async () => {
    const { read } = download("mslt", files);
    expect((await read({ split: "dev", sourceLang: "Chinese" })).samples).toMatchObject([
      { source: "谢谢", targetLang: "en" },
    ]);
    expect((await read({ split: "Test" })).samples).toMatchObject([{ source: "はい", sourceLang: "ja" }]);
  });

  test.for([
    [{}, /more than one split\n.*"split" to one of "dev", "test"/],
    [{ split: "train" }, /no split "train"\n.*"dev", "test"/],
    [{ split: "dev" }, /more than one source language\n.*"en", "zh"/],
    [{ ...toChinese, targetLang: "de" }, /no target language "de"\n.*"ja", "zh"/],
  ] as const)("says what there is for %j", async ([inputs, message]) => {
    await expect(download("mslt", files).read(inputs)).rejects.toThrow(message);
  });

  test("takes the version that has the language, and does not choose between two that do", async () => {
    const older = utterance("v1.0/MSLT_Dev_EN_20160616/MSLT_Dev_EN_0002", "en", {
      "T3.de": "Hallo.",
      "T3.ja": "やあ。",
    });
    const { read } = download("mslt", { ...files, ...older });
    expect((await read({ ...toChinese, targetLang: "de" })).column("references")).toEqual([["Hallo."]]);
    await expect(read({ ...toChinese, targetLang: "ja" })).rejects.toThrow(/more than once: "MSLT_Corpus.*"v1.0/);
  });

  test("pairs clips by their source's name, and loses only the sample whose own is gone", async () => {
    const { read, at } = download("mslt", { ...files, ...clips("out", "MSLT_Dev_EN_0010.T0.en.wav") });
    rmSync(at(`${EN}/MSLT_Dev_EN_0002.T0.en.wav`));
    const { samples, column } = await read({ ...toChinese, targetAudio: [{ input: at("out") }] }, EN);
    expect(column("targetAudio")).toEqual([undefined, "out/MSLT_Dev_EN_0010.T0.en.wav"]);
    expect(samples.map(({ absent }) => absent?.sourceAudio?.skipped)).toEqual(["no-source-audio", undefined]);
  });
});

describe("ravdess", () => {
  const actors = (root: string) => ({
    ...clips(`${root}/Actor_12`, "03-01-06-01-02-01-12.wav 03-01-02-02-01-02-12.wav"),
    ...clips(`${root}/Actor_01`, "03-01-07-02-01-01-01.wav"),
  });

  test("reads the codes, actor by actor", async () => {
    const song = clips("speech/Actor_01", "03-02-03-01-01-01-01.wav ._03-01-07-02-01-01-01.wav");
    const { samples, column, said } = await download("ravdess", { ...actors("speech"), ...song }).read({
      targetLang: "zh",
    });
    expect(samples).toMatchObject([
      {
        id: "03-01-07-02-01-01-01",
        source: "Kids are talking by the door",
        tags: { speaker: "Actor_01", gender: "male" },
      },
      { id: "03-01-02-02-01-02-12", tags: { intensity: "strong" }, sourceLang: "en", targetLang: "zh" },
      { source: "Dogs are sitting by the door", tags: { speaker: "Actor_12", gender: "female", intensity: "normal" } },
    ]);
    expect(column("emotion")).toEqual(["disgusted", undefined, "fearful"]);
    expect(said).toEqual(saying(/left out 1 clip .*03-02-03/));
  });

  test("lets the user replace entries of its table", async () => {
    const labels = { calm: "neutral", Fearful: "", disgust: null, clam: "sad" };
    const { column, said } = await download("ravdess", actors(".")).read({ labels });
    expect(column("emotion")).toEqual([undefined, "neutral", undefined]);
    expect(said).toEqual(saying(/unused-label: .*"clam"/));
  });

  test("reads the given copy, and refuses to choose among others", async () => {
    const { read, at } = download("ravdess", { ...actors("a"), ...actors("a/again") });
    symlinkSync(at("a"), at("a/round"), "junction");
    expect((await read({}, "a")).column("sourceAudio")[0]).toBe("a/Actor_01/03-01-07-02-01-01-01.wav");
    await expect(read()).rejects.toThrow(/more than once/);
    await expect(read({ split: "test" }, "a")).rejects.toThrow(/has no splits/);
  });
});

test("mcae-spps has its own order of emotions, and is read sentence by sentence", async () => {
  const { ids, column, tag, said } = await download("mcae-spps", {
    ...clips("anger", "33189.wav 13002.wav 15002.wav"),
    ...clips("sadness/sadness", "25002.wav"),
    ...clips("happiness", "62010.wav"),
    ...clips("more", "19200.wav"),
    "Corpus information.xlsx": "",
  }).read();
  expect(ids).toEqual(["13002", "25002", "62010", "33189", "19200"]);
  expect(column("emotion")).toEqual(["angry", "sad", "happy", "angry", "9"]);
  expect([tag("speaker"), column("sourceLang")[0]]).toEqual([["1", "2", "6", "3", "1"], "zh"]);
  expect(said).toEqual(
    saying(
      /left out 1 clip .*anger\/15002.wav/,
      /no clip of neutral, fear, disgust, surprise/,
      /unknown-label: .*emotion "9"/,
    ),
  );
});

test("nonverbal-tts takes its events out of the transcripts", async () => {
  const rows = (index: string[], Result: string[]) =>
    shard({
      index,
      Result,
      audio: index.map((id) => ({ bytes: wav(id), path: "same.wav" })),
      Emotion: index.map((_, row) => (row === 0 ? "happy" : "")),
      speaker_id: index.map((id) => `id_${id}`),
    });
  const { read } = download("nonverbal-tts", {
    "default/test/0000.parquet": rows(
      ["b", "a", "c"],
      ["🤣 Well 🌬\ufe0f🤣, no. 🗣\ufe0f", "Just words.", "So 🦆 it 😤 is."],
    ),
    "default/dev/0000.parquet": rows(["d"], ["Other."]),
  });
  const { samples, column, said } = await read({ split: "test" });
  expect(samples).toMatchObject([
    { id: "b", source: "Well, no.", events: ["Laughter", "Breathing", "Throat clearing"], sourceLang: "en" },
    { id: "a", source: "Just words.", events: [], tags: { speaker: "id_a" } },
    { id: "c", source: "So 🦆 it is.", events: ["Sigh"] },
  ]);
  expect(column("emotion")).toEqual(["happy", undefined, undefined]);
  expect(said).toEqual(saying(/unknown-label: .*"🦆", in 1 sample/));
  const relabelled = await read({ split: "test", labels: { "🦆": "Quack", sigh: null } });
  expect([relabelled.samples[2], relabelled.said]).toMatchObject([{ source: "So it is.", events: ["Quack"] }, []]);
});

describe("fleurs", () => {
  const row = (id: number, file: string, raw: string) => `${id}\t${file}\t${raw}\tnormalised\tn o r m |\t16000\tFEMALE`;
  const files = {
    "data/en_us/test.tsv": table(
      row(7, "900.wav", '"Go," she said.'),
      row(8, "100.wav", "Alone."),
      "cut\tshort",
      row(7, "500.wav", '"Go," she said.'),
    ),
    "data/en_us/dev.tsv": row(1, "1.wav", "Dev."),
    "data/en_us/audio/dev.tar.gz": "",
    ...clips("data/en_us/audio/test", "900.wav 100.wav 500.wav"),
    "data/cmn_hans_cn/test.tsv": table(
      row(9, "3.wav", "别的。"),
      row(7, "4.wav", '"走吧，她说。'),
      row(7, "5.wav", '"走吧，她说。'),
    ),
    "data/yue_hant_hk/test.tsv": row(7, "6.wav", "行啦。"),
  };
  const direction = { split: "test", sourceLang: "en", targetLang: "zh" };

  test.for([".", "data", "data/en_us"])(
    "keeps every recording whose sentence the target has, from %s",
    async (path) => {
      const { samples, column, said } = await download("fleurs", files).read(direction, path);
      const sample = {
        source: '"Go," she said.',
        references: ['"走吧，她说。'],
        tags: { sentence_number: "7", gender: "female" },
      };
      expect(samples).toMatchObject([
        { id: "900", ...sample },
        { id: "500", ...sample },
      ]);
      expect(column("sourceAudio")[0]).toBe("data/en_us/audio/test/900.wav");
      expect(said).toEqual(
        saying(/left out 1 row .*en_us\/test.tsv:3/, /left out 1 recording whose sentence cmn_hans_cn lacks: "100"/),
      );
    },
  );

  test("says which archive to unpack, and which languages there are", async () => {
    const { read } = download("fleurs", files);
    await expect(read({ ...direction, split: "dev" })).rejects.toThrow(/Unpack "dev.tar.gz"/);
    await expect(read({ ...direction, targetLang: "de" })).rejects.toThrow(/"cmn_hans_cn", "yue_hant_hk"/);
    await expect(read({ ...direction, targetLang: "zh-TW" })).rejects.toThrow('no target language "zh-TW"');
    expect((await read({ ...direction, targetLang: "zh-CN" })).samples).not.toEqual([]);
  });

  test("reads the Parquet form, where dev is validation", async () => {
    const rows = (text: string, path: string) =>
      shard({ id: [4], audio: [{ bytes: wav(path), path }], raw_transcription: [text] });
    const { read, clipFolder } = download("fleurs", {
      "parquet-data/es_419/validation-00000-of-00001.parquet": rows("Hola.", "11.wav"),
      "parquet-data/de_de/validation-00000-of-00001.parquet": rows("Hallo.", "22.wav"),
    });
    expect((await read({ split: "dev", sourceLang: "es" })).samples).toMatchObject([
      {
        id: "11",
        source: "Hola.",
        references: ["Hallo."],
        targetLang: "de",
        sourceAudio: expect.stringContaining(clipFolder),
      },
    ]);
  });
});

describe("covost2", () => {
  const files = {
    "covost_v2.fr_en.tsv": table(
      "path\ttranslation\tsplit",
      'fr_2.mp3\t\\"No,\\" he said.\ttest',
      "fr_3.mp3\tGone.\ttest",
      "fr_4.mp3\tExtra.\ttest_covost",
      "fr_1.mp3\tNA\ttest",
      "fr_5.mp3\tMore.\ttrain_covost",
    ),
    "fr/validated.tsv": table(
      "client_id\tpath\tsentence\tup_votes",
      ...["Rien", '"Non\\"', "", "En plus", "Encore"].flatMap((text, row) =>
        text ? `c${row + 1}\tfr_${row + 1}.mp3\t${text}\t2` : [],
      ),
    ),
    ...clips("fr/clips", "fr_1.mp3 fr_2.mp3 fr_5.mp3"),
    ...clips("de/clips", "de_1.mp3"),
  };

  test("joins the download with Common Voice, and counts what that drops", async () => {
    const { read } = download("covost2", files);
    const { samples, column, said } = await read({ split: "test" });
    expect(samples).toMatchObject([
      {
        id: "fr_2",
        source: '"Non"',
        references: ['"No," he said.'],
        tags: { speaker: "c2" },
        sourceLang: "fr",
        targetLang: "en",
      },
      { id: "fr_1", source: "Rien", references: ["NA"] },
    ]);
    expect(column("sourceAudio")).toEqual(["fr/clips/fr_2.mp3", "fr/clips/fr_1.mp3"]);
    expect(said).toEqual(saying(/left out 1 row whose clip is not in validated.tsv.*"fr_3.mp3"/));
    expect((await read({ split: "train" })).ids).toEqual(["fr_5"]);
  });

  test("reads the tables of the publisher's script, less their broken rows", async () => {
    const rows = ["a.mp3\tHi.\t你好。\tc1", "b.mp3\tcut short", "a.mp3\tAgain.\t再来。\tc1"];
    const { samples, said } = await download("covost2", {
      "covost_v2.en_zh-CN.dev.tsv": table("path\tsentence\ttranslation\tclient_id", ...rows),
      "clips/a.mp3": "",
    }).read({ targetLang: "zh" });
    expect(samples).toMatchObject([{ id: "a", source: "Hi.", references: ["你好。"], tags: { speaker: "c1" } }]);
    expect(said).toEqual(saying(/dev.tsv:3/, /that of an earlier row: "a"/));
  });
});

describe("must-c", () => {
  const RATE = 16_000;
  const DEV = "en-de/data/dev";
  /** Each sample of the talk is its own number. */
  const talk = encodeWav({
    samples: Float32Array.from({ length: RATE }, (_, index) => index / 32768),
    sampleRate: RATE,
  });
  const entry = (offset: number, id: number) =>
    `- {duration: 0.125000, offset: ${offset}, rW: 3, uW: 0, speaker_id: spk.${id}, wav: ted_${id}.wav}`;
  const files = {
    [`${DEV}/wav/ted_7.wav`]: talk,
    [`${DEV}/wav/ted_9.wav`]: "damaged",
    [`${DEV}/txt/dev.yaml`]: table(entry(0.5, 7), entry(0.25, 7), entry(5, 7), entry(0, 8), entry(0, 9)),
    [`${DEV}/txt/dev.en`]: "one cat\ntwo dogs\nthree\nfour\nfive\n",
    [`${DEV}/txt/dev.de`]: "eine Katze\nzwei Hunde\ndrei\nvier\nfünf\n",
  };

  test.for([".", "en-de", DEV])("cuts each sentence from its talk, from %s", async (path) => {
    const { samples, ids, tag, said } = await download("must-c", files).read({}, path);
    expect(ids).toEqual(["ted_7_seg1", "ted_7_seg2", "ted_7_seg3", "ted_8_seg1", "ted_9_seg1"]);
    expect(samples[1]).toMatchObject({
      source: "two dogs",
      references: ["zwei Hunde"],
      sourceLang: "en",
      targetLang: "de",
    });
    expect(tag("speaker")).toEqual(["spk.7", "spk.7", "spk.7", "spk.8", "spk.9"]);
    const { samples: cut } = await decodeAudio(samples[1]!.sourceAudio as string);
    expect([cut.length, cut[0]! * 32768]).toEqual([RATE / 8, RATE / 4]);
    expect(samples.slice(2).map(({ absent }) => absent?.sourceAudio?.reason)).toEqual(
      saying(/no audio at the sentence's time/, /ted_8.wav: no such file/, /ted_9.wav: .*no known audio format/),
    );
    expect(said).toEqual(saying(/unreadable-audio: .* 2 samples/, /missing-audio: .* 1 of 5/));
  });

  test("cuts only what is within the limit", async () => {
    const { read, clipFolder } = download("must-c", files);
    expect((await read({ limit: 1 })).said).toEqual([]);
    expect(readdirSync(clipFolder).filter((name) => name.endsWith(".wav"))).toHaveLength(1);
  });

  test("lends its talks to the resegmenter, and does not take fairseq's ids for its own", async () => {
    const { read } = download("must-c", files);
    const hypotheses = [{ input: { ted_7: "eine Katze zwei Hunde drei", ted_8: "vier", ted_9: "fünf" } }];
    expect((await read({ hypotheses, resegmenter: "min-wer" })).column("hypothesis")[1]).toBe("zwei Hunde");
    await expect(read({ hypotheses: [{ input: { ted_7_1: "x", ted_7_2: "y" } }] })).rejects.toThrow(/none of its ids/);
  });

  test("refuses a text that has lost a line", async () => {
    const { read } = download("must-c", { ...files, [`${DEV}/txt/dev.de`]: "a\nb\nc\nd\n" });
    await expect(read()).rejects.toThrow(/dev.de: expected a line for each of the 5 sentences .* found 4/);
  });
});

describe("acl6060", () => {
  const DEV = "2/acl_6060/dev";
  const numbers = Array.from({ length: 11 }, (_, index) => index + 1);
  const doc = (id: number, own: number[]) =>
    `<doc docid="2022.acl-long.${id}">${own.map((n) => `<seg id="${n}">Q & A ${n}</seg>`).join("\n")}</doc>`;
  const files = {
    [`${DEV}/text/txt/ACL.6060.dev.en-xx.en.txt`]: numbers.map((n) => `Q & A ${n}\n`).join(""),
    [`${DEV}/text/txt/ACL.6060.dev.en-xx.de.txt`]: numbers.map((n) => `Frage ${n}\n`).join(""),
    [`${DEV}/text/xml/ACL.6060.dev.en-xx.en.xml`]: `<mteval><srcset>${doc(268, numbers.slice(0, 9))}${doc(110, numbers.slice(9))}</srcset></mteval>`,
    ...clips(`${DEV}/segmented_wavs/gold`, numbers.map((n) => `sent_${n}.wav`).join(" ")),
  };

  test.for([".", DEV])("gives line N to clip N, from %s", async (path) => {
    const { samples, column, tag, said } = await download("acl6060", files).read({}, path);
    expect(samples[9]).toMatchObject({ id: "sent_10", source: "Q & A 10", references: ["Frage 10"], targetLang: "de" });
    expect(column("sourceAudio")[9]).toBe(`${DEV}/segmented_wavs/gold/sent_10.wav`);
    expect([tag("speaker").slice(8, 10), said]).toEqual([["2022.acl-long.268", "2022.acl-long.110"], []]);
  });

  test("refuses clips that the lines do not account for", async () => {
    const { read } = download("acl6060", { ...files, ...clips(`${DEV}/segmented_wavs/gold`, "sent_12.wav") });
    await expect(read()).rejects.toThrow(/expects sent_1.wav to sent_11.wav.* found sent_12.wav/);
  });
});

test.for(Object.keys(LAYOUTS))("%s says what it expected and what it found", async (layout) => {
  const { read } = download(layout, { "notes.txt": "", "set.zip": "" });
  await expect(read()).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(
      new RegExp(`the layout ${layout} expects .+, but found "notes.txt", "set.zip"\n  Unpack "set.zip"`),
    ),
  });
  await expect(read({}, "nowhere")).rejects.toThrow(/no such file or folder/);
});
