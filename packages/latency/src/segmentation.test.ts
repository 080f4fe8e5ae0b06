import { expect, test } from "vitest";
import { parseSegmentation } from "./segmentation.ts";

const ITEMS = [
  { duration: 2, offset: 0, speaker_id: "spk.1", wav: "2022.acl-long.268.wav" },
  { duration: 1.5, offset: 2.5, speaker_id: "spk.1", wav: "007.wav" },
];
const pairs = (item: object) => Object.entries(item).map(([key, value]) => `${key}: ${value}`);
const FLOW = ITEMS.map((item) => `- {${pairs(item).join(", ")}}\n`).join("");

test.for([
  ["flow mappings", FLOW],
  ["a byte-order mark, CRLF and comments", `\ufeff# talks\r\n${FLOW.replaceAll("\n", "\r\n\r\n")}`],
  ["block mappings", `---\n${ITEMS.map((item) => `- ${pairs(item).join("\n  ")}\n`).join("")}`],
  ["quotes and folders", FLOW.replace("007.wav", String.raw`'C:\my talks\007.WAV'`)],
  ["a name with no extension", FLOW.replace("007.wav", "007").replace("268.wav", "268")],
  ["JSON", JSON.stringify(ITEMS, null, 1)],
  ["JSON lines", ITEMS.map((item) => JSON.stringify(item)).join("\n")],
  ["Kaldi's segments", "u1 2022.acl-long.268 0 2.0\nu2 007 2.5 4.0\n"],
])("reads %s", async ([, text]) => {
  expect(await parseSegmentation(text!)).toEqual([
    { recording: "2022.acl-long.268", offsetMs: 0, durationMs: 2000 },
    { recording: "007", offsetMs: 2500, durationMs: 1500 },
  ]);
});

test("reads the documents of plain text", async () => {
  expect(await parseSegmentation("docid=0,segid=0\ndocid=1,segid=0")).toEqual([{ recording: "0" }, { recording: "1" }]);
});

test.for([
  ["- {duration: 2, wav: b.wav}", '3: "offset" is missing'],
  ["- {duration: soon, offset: 1, wav: b.wav}", '3: "duration" holds "soon"'],
  ["- {duration: 2,5, offset: 1, wav: b.wav}", "3: a number has a decimal comma"],
  ["- {duration: -2, offset: 1, wav: b.wav}", "3: a sentence has a negative"],
  ["- {duration: 2, offset: 9, wav: 2022.acl-long.268.wav}", '3: the sentences of "2022.acl-long.268" resume'],
  ["- {duration: 2, offset: 9, wav: other/007.wav}", '3: two recordings are named "007"'],
  ["- {duration: 2, duration: 3, offset: 1, wav: b.wav}", "3: this is not YAML"],
  ["- just words", "3: this item has no keys"],
  [`- ${"[".repeat(100_000)}`, "3: it nests over 64 deep"],
  ["- ".repeat(100_000), "3: it nests over 64 deep"],
])("names the line of a fault (%#)", async ([line, message]) => {
  await expect(parseSegmentation(FLOW + line, { file: "a.yaml" })).rejects.toThrow(`a.yaml:${message}`);
});
