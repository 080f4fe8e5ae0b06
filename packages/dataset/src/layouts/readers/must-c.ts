// MuST-C: whole TED talks, a list of where each sentence lies in them, and a line for it in each language.
import { dirname, join } from "node:path";
import { InputError } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { parseSegmentation } from "@openstbench/latency";
import { MissingClip } from "../../clip-paths.ts";
import { readText } from "../../text-file.ts";
import { choose, languagesOf } from "../choose.ts";
import { type LayoutReader, tableOfEntries } from "../download.ts";
import { filesOf, namedLike, onlyCopy, otherShape } from "../find.ts";
import { type Pack, PackedClip } from "../packed-clip.ts";
import { readLinesFor } from "../tables.ts";

/** A place is a sentence's start and end in milliseconds, with a space between. The talk is never in memory whole. */
const talkAt = (file: string): Pack => ({
  file,
  async unpack(places, take) {
    const [{ encodeWav }, { cutExcerpts }] = await Promise.all([
      import("@openstbench/audio"),
      import("@openstbench/audio/internal"),
    ]);
    const excerpts = places.map((place) => [place.split(" ").map(Number) as [number, number]]);
    await cutExcerpts({ audio: file }, excerpts, (clip, index) =>
      take(places[index]!, clip.samples.length > 0 ? encodeWav(clip) : undefined),
    );
  },
});

export const read: LayoutReader = async (request) => {
  const files = new Set(filesOf(request, /^wav$/));
  const parts = namedLike([...files], /^(.+)\.([a-z]{2,3})$/)
    .map(({ file, groups: [split, language] }) => {
      const stem = file.slice(0, file.lastIndexOf("."));
      return { file, stem, folder: dirname(dirname(file)), split: split!, sourceLang: "en", targetLang: language! };
    })
    .filter(({ stem, targetLang }) => targetLang !== "en" && files.has(`${stem}.yaml`) && files.has(`${stem}.en`));
  if (parts.length === 0)
    throw otherShape(request, "files such as en-de/data/dev/txt/dev.yaml with dev.en and dev.de beside it");
  const part = onlyCopy(request, choose(request, parts, "sourceLang", "targetLang", "split"))[0]!;

  const list = `${part.stem}.yaml`;
  const text = await readText(list, request.reading);
  const spans = await parseSegmentation(text, { file: list });
  if (spans.some(({ offsetMs }) => offsetMs === undefined)) {
    const problem = "the layout must-c expects a wav, an offset and a duration for each sentence, but found no times";
    throw new InputError({ file: list, problem, remedy: "Download the file again." });
  }
  const sources = await readLinesFor(`${part.stem}.en`, { file: list, count: spans.length }, request);
  const references = await readLinesFor(part.file, { file: list, count: spans.length }, request);
  const speakers = [...text.matchAll(/\bspeaker_id: *["']?([^,}\n"']*)/g)].map(([, speaker]) => speaker);

  const entries = [...groupedBy(spans.entries(), ([, { recording }]) => recording)].flatMap(([talk, sentences]) => {
    const pack = talkAt(join(part.folder, "wav", `${talk}.wav`));
    const beyond = () => new MissingClip(pack.file, "the talk has no audio at the sentence's time");
    return sentences.map(([line, { offsetMs = 0, durationMs = 0 }], index) => ({
      // Not fairseq's `ted_1_0`, which counts in another order, and so would pair its outputs with the wrong sentences.
      id: `${talk}_seg${index + 1}`,
      source_audio: new PackedClip(pack, `${offsetMs} ${offsetMs + durationMs}`, beyond),
      source: sources[line],
      reference: references[line],
      speaker: speakers.length === spans.length ? speakers[line] : undefined,
      talk,
    }));
  });
  return { table: { ...tableOfEntries(request, entries, languagesOf(request, part)), spans }, folder: part.folder };
};
