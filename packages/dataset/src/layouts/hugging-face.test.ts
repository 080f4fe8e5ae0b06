import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { download, shard, wav } from "../../test/downloads.ts";
import { clips, table } from "../../test/helpers.ts";
import { readChunk } from "../formats/parquet/chunk.ts";

vi.mock("../formats/parquet/chunk.ts", { spy: true });

const contentOf = (path: unknown) => new Uint8Array(readFileSync(path as string));

describe("parquet", () => {
  beforeEach(() => void vi.mocked(readChunk).mockClear());
  const groupsOfAudioRead = () =>
    vi.mocked(readChunk).mock.calls.filter(([{ node }]) => node.element.name === "bytes").length;

  const rows = (...names: string[]) =>
    shard({
      audio: names.map((name) => ({ bytes: wav(name), path: `${name}.wav` })),
      translation: names.map((name) => `Satz ${name} hier`),
      speaker_id: names.map(() => 7),
    });
  const files = {
    "data/test-00001-of-00002.parquet": rows("f"),
    "data/test-00000-of-00002.parquet": rows("e", "d", "c", "b", "a"),
    "data/train-00000-of-00003.parquet": rows("t"),
  };
  const asked = { split: "test", columns: { reference: "translation" } };

  test("gives each clip a file, shard after shard", async () => {
    const { read, clipFolder } = download("parquet", files);
    const { samples, ids, column, said } = await read(asked);
    expect([ids, said]).toEqual([[..."edcbaf"], []]);
    expect(samples[5]).toMatchObject({ references: ["Satz f hier"], tags: { speaker: "7" } });
    expect(column("sourceAudio").map(contentOf)).toEqual(ids.map(wav));
    expect(dirname(samples[0]!.sourceAudio as string)).toBe(clipFolder);
  });

  test("reads only the row groups within the limit, and none a second time", async () => {
    const { read, clipFolder } = download("parquet", files);
    const first = await read({ ...asked, limit: 3 });
    expect([groupsOfAudioRead(), readdirSync(clipFolder).filter((name) => name.endsWith(".wav")).length]).toEqual([
      2, 3,
    ]);
    expect((await read({ ...asked, limit: 3 })).samples).toEqual(first.samples);
    expect(groupsOfAudioRead()).toBe(2);
    rmSync(first.samples[0]!.sourceAudio as string);
    expect((await read(asked)).column("sourceAudio").map(contentOf)).toEqual([..."edcbaf"].map(wav));
  });

  test("does not reuse the clips of a file that has changed", async () => {
    const one = (mark: string) => shard({ audio: [{ bytes: wav(mark), path: "a.wav" }] });
    const { read, at } = download("parquet", { "set.parquet": one("old") });
    await read({}, "set.parquet");
    writeFileSync(at("set.parquet"), one("newer"));
    expect((await read({}, "set.parquet")).column("sourceAudio").map(contentOf)).toEqual([wav("newer")]);
  });

  test("names clips by their content alone, and loses only the rows that have none", async () => {
    const flac = new Uint8Array(Buffer.from("fLaC\xff", "latin1"));
    const audio = [
      { bytes: wav("1"), path: "../../escape.wav" },
      { bytes: flac, path: "../../escape.wav" },
      { bytes: null, path: "beside.wav" },
      { bytes: null, path: "../secret.wav" },
      null,
    ];
    const { read, at } = download("parquet", {
      "set/test.parquet": shard({ audio }),
      "set/beside.wav": "",
      "secret.wav": "",
    });
    const { samples, ids, said } = await read({}, "set");
    const [first, second, ...others] = samples.map(({ sourceAudio }) => sourceAudio as string);
    expect(ids).toEqual(["test_0", "test_1", "test_2", "test_3", "test_4"]);
    expect([basename(first!), extname(second!)]).toEqual([expect.stringMatching(/^[\da-f]{24}\.wav$/), ".flac"]);
    expect(others).toEqual([at("set/beside.wav"), undefined, undefined]);
    expect(said).toEqual([
      expect.stringMatching(/^outside-download/),
      expect.stringMatching(/1 sample.*row 5 has no audio/),
    ]);
  });

  test("a damaged row group costs only its own clips", async () => {
    const bytes = Buffer.from(rows("a", "b", "c"));
    const start = bytes.indexOf(wav("a"));
    const { samples, said } = await download("parquet", { "a.parquet": bytes.fill(0xff, 4, start) }).read({
      columns: asked.columns,
    });
    expect(samples.map(({ sourceAudio }) => sourceAudio && statSync(sourceAudio as string).size)).toEqual([
      undefined,
      undefined,
      13,
    ]);
    expect(said).toEqual([expect.stringMatching(/unreadable-audio: .*2 samples/)]);
  });

  test("takes any audio columns by name, and says which it does not read", async () => {
    const cells = (mark: string) => [{ bytes: wav(mark), path: null }];
    const { read } = download("parquet", {
      "a.parquet": shard({ audio: cells("a"), prompt: cells("p"), said: cells("s") }),
    });
    expect((await read()).said).toEqual([expect.stringMatching(/the audio under "prompt", "said" is not read/)]);
    const { samples } = await read({ columns: { source_audio: "said", speaker_audio: "prompt" } });
    const { sourceAudio, speakerAudio, targetAudio } = samples[0]!;
    expect([contentOf(sourceAudio), contentOf(speakerAudio), targetAudio]).toEqual([wav("s"), wav("p"), undefined]);
  });

  test("says what is wrong with the files", async () => {
    const { read } = download("parquet", {
      ...files,
      "lfs/dev.parquet": "version https://git-lfs.github.com/spec/v1\n",
    });
    expect((await read({ ...asked, split: "train" })).said).toEqual([
      expect.stringMatching(/found 1 of .* there are 3/),
    ]);
    await expect(read()).rejects.toThrow(/"dev", "test", "train"/);
    await expect(read({ split: "dev" })).rejects.toThrow(/git lfs pull/);
    await expect(read({ split: "test", columns: { source: "text" } })).rejects.toThrow(/no input has a column "text"/);
  });
});

describe("audiofolder", () => {
  test.for(["prompt", "prompt_file_name"])("reads a split's metadata, with %s and inline tags", async (title) => {
    const row = (name: string, text: string) => JSON.stringify({ file_name: name, prompt_file_name: "p.wav", text });
    const { samples, column, said } = await download("audiofolder", {
      "test/metadata.jsonl": table(
        row("b/1.wav", "你好[laugh]啊[tsk]"),
        row("a/1.wav", "嗯[Throat clearing][hum]"),
        row("../train/t.wav", "好"),
      ),
      "train/metadata.csv": "file_name\nt.wav",
      ...clips("test", "a/1.wav b/1.wav p.wav ../train/t.wav"),
    }).read({ split: "test", inlineEvents: true, columns: { source: "text", speaker_audio: title } });
    expect(samples).toMatchObject([
      { id: "b_1", source: "你好啊", events: ["Laughter"] },
      { source: "嗯[hum]", events: ["Throat clearing"] },
      {},
    ]);
    expect(column("sourceAudio")).toEqual(["test/b/1.wav", "test/a/1.wav", undefined]);
    expect(column("speakerAudio")[0]).toBe("test/p.wav");
    expect(said).toEqual([
      expect.stringMatching(/^outside-download/),
      expect.stringMatching(/unknown-label: .*"\[hum\]"/),
    ]);
  });

  test("splits one table by its clips' folders", async () => {
    const metadata = table("file_name,id,kind", "data/train/a.wav,u1,sigh", "data/test/b.wav,u2,laugh;Cough");
    const { read } = download("audiofolder", { "metadata.csv": metadata, ...clips("data", "train/a.wav test/b.wav") });
    expect((await read({ split: "test", columns: { events: "kind" } })).samples).toMatchObject([
      { id: "u2", events: ["Laughter", "Cough"] },
    ]);
    await expect(read()).rejects.toThrow(/"test", "train"/);
  });

  test("without a table, folders are labels", async () => {
    const { read } = download("audiofolder", clips("test", "joy/10.wav joy/2.wav anger/3.flac"));
    const { ids, column } = await read({ columns: { emotion: "label" }, labels: { joy: "happy" } });
    expect([ids, column("emotion")]).toEqual([
      ["3", "2", "10"],
      ["anger", "happy", "happy"],
    ]);
  });

  test("does not pool splits whose names say more", async () => {
    const { read } = download("audiofolder", { ...clips("test_clean", "1.wav"), ...clips("valid-2", "2.wav") });
    await expect(read()).rejects.toThrow(/more than one split\n.*"test_clean", "valid-2"/);
  });

  test("refuses a table with no file_name", async () => {
    const { read } = download("audiofolder", { "metadata.csv": "path,text\na.wav,Hi" });
    await expect(read()).rejects.toThrow(/expects a column "file_name", but found "path", "text"/);
  });
});
