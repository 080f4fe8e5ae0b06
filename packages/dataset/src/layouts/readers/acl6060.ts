// ACL 60/60, by its gold sentences: line N of each language's text belongs to `sent_N.wav`.
import { basename, dirname, join } from "node:path";
import { InputError } from "@openstbench/core";
import { entriesOf, statOf } from "../../folder.ts";
import { splitLines } from "../../formats/lines.ts";
import { parseXml } from "../../formats/xml.ts";
import { readText } from "../../text-file.ts";
import { choose, languagesOf } from "../choose.ts";
import { type LayoutReader, type Request, tableOfEntries } from "../download.ts";
import { filesOf, namedLike, onlyCopy, otherShape } from "../find.ts";
import { readLinesFor } from "../tables.ts";

const TEXT = /^ACL\.6060\.(\w+)\.en-xx\.([a-z]+)\.txt$/;

/** Each sentence's talk, which only the XML gives. */
async function talksIn(file: string, count: number, { reading }: Request) {
  const spans = statOf(file) && parseXml(await readText(file, reading), file)?.spans;
  if (spans?.length === count) return spans;
  const message = `${file}: expected the ${count} sentences, but found ${spans?.length ?? "none"}, so the samples have no talk and no speaker.`;
  reading.warnings.push({ code: "no-speakers", message });
  return undefined;
}

export const read: LayoutReader = async (request) => {
  const parts = namedLike(filesOf(request, /_wavs$/), TEXT)
    .map(({ file, groups: [split, language] }) => ({
      file,
      folder: join(file, "../../.."),
      split: split!,
      sourceLang: "en",
      targetLang: language!,
    }))
    .filter(({ file, targetLang }) => targetLang !== "en" && basename(dirname(file)) === "txt");
  if (parts.length === 0) throw otherShape(request, "files such as 2/acl_6060/dev/text/txt/ACL.6060.dev.en-xx.de.txt");
  const part = onlyCopy(request, choose(request, parts, "sourceLang", "split", "targetLang"))[0]!;
  const folder = join(part.folder, "segmented_wavs", "gold");
  if (!statOf(folder)?.isDirectory())
    throw otherShape(request, "clips such as segmented_wavs/gold/sent_1.wav", part.folder);

  const english = (form: string) => join(part.folder, "text", form, `ACL.6060.${part.split}.en-xx.en.${form}`);
  const sources = splitLines((await readText(english("txt"), request.reading)).trimEnd());
  const count = sources.length;
  const references = await readLinesFor(part.file, { file: english("txt"), count }, request);
  const stray = entriesOf(folder).find(({ name }) => {
    const number = Number(/^sent_(\d+)\.wav$/.exec(name)?.[1]);
    return number === 0 || number > count;
  });
  if (stray) {
    const problem = `the layout acl6060 expects sent_1.wav to sent_${count}.wav, one for each line of text, but found ${stray.name}`;
    throw new InputError({ file: folder, problem, remedy: "Check that the texts and the clips are of one download." });
  }
  const spans = await talksIn(english("xml"), count, request);
  const entries = sources.map((source, line) => {
    const [id, talk] = [`sent_${line + 1}`, spans?.[line]?.recording];
    return { id, source_audio: `${id}.wav`, source, reference: references[line], speaker: talk, talk };
  });
  return { table: { ...tableOfEntries(request, entries, languagesOf(request, part)), spans }, folder };
};
