// Microsoft's Speech Language Translation corpus: a clip, two transcripts and its translations for each utterance.
import { basename, dirname } from "node:path";
import { InputError } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import iconv from "iconv-lite";
import { decodeText } from "../../encoding.ts";
import { inNaturalOrder } from "../../folder.ts";
import { splitLines } from "../../formats/lines.ts";
import { readBytes } from "../../text-file.ts";
import { choose, languagesOf } from "../choose.ts";
import { type Entry, type LayoutReader, type Request, reportLeftOut, tableOfEntries } from "../download.ts";
import { filesOf, namedLike, onlyCopy, otherShape } from "../find.ts";

const NAME = /^(MSLT_([a-z]+)_([a-z]{2})_\d+)\.(T[0-3])\.([a-z]{2})\.(?:wav|snt)$/i;

/** Chinese and Japanese speech has codes of its own. */
const SPEECH_CODES: Readonly<Record<string, string>> = { ch: "zh", jp: "ja" };

const languageOf = (code: string) => SPEECH_CODES[code.toLowerCase()] ?? code.toLowerCase();

const hasByteOrderMark = (bytes: Buffer) => /^(fffe|feff|efbbbf)/.test(bytes.toString("hex", 0, 3));

/** The texts of one utterance's files. One that is lacking, empty or unreadable gives `undefined`. */
async function textsOf(files: readonly (string | undefined)[], { reading }: Request) {
  const report = (error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    reading.warnings.push({ code: "unreadable-text", message: `${error.fault.file}: ${error.fault.problem}.` });
    return undefined;
  };
  const contents = await Promise.all(files.map((file) => (file ? readBytes(file).catch(report) : undefined)));
  // Short Chinese in UTF-16 with no mark can be valid UTF-8 too. The English beside it, with its zero bytes, shows which.
  const isWide = contents.some((bytes) => bytes?.includes(0) && !hasByteOrderMark(bytes));
  return Promise.all(
    contents.map(async (bytes, index) => {
      const text =
        bytes &&
        (isWide && !hasByteOrderMark(bytes)
          ? iconv.decode(bytes, "utf-16le")
          : await decodeText(bytes, files[index]!, reading).catch(report));
      return (
        splitLines(text ?? "")
          .filter(Boolean)
          .join(" ") || undefined
      );
    }),
  );
}

export const read: LayoutReader = async (request) => {
  const files = namedLike(filesOf(request), NAME).map(({ file, groups: [id, split, spoken, tier, written] }) => ({
    file,
    folder: dirname(file),
    id: id!,
    tier: tier!.toUpperCase(),
    split: split!.toLowerCase(),
    spoken: spoken!.toLowerCase(),
    sourceLang: languageOf(spoken!),
    targetLang: languageOf(written!),
  }));
  const translations = files.filter(({ tier }) => tier === "T3");
  if (translations.length === 0) {
    throw otherShape(request, "files such as MSLT_Dev_EN_0001.T0.en.wav with .T2.en.snt and .T3.zh.snt beside them");
  }
  const part = onlyCopy(request, choose(request, translations, "split", "sourceLang", "targetLang"))[0]!;
  const isOfPart = ({ folder, split, sourceLang, tier, targetLang }: typeof part) =>
    folder === part.folder &&
    split === part.split &&
    sourceLang === part.sourceLang &&
    (tier !== "T3" || targetLang === part.targetLang);
  const byId = groupedBy(files.filter(isOfPart), ({ id }) => id);

  const entries: Entry[] = [];
  const untranslated: string[] = [];
  for (const id of inNaturalOrder([...byId.keys()])) {
    const fileOf = (tier: string) => byId.get(id)!.find((it) => it.tier === tier)?.file;
    // T3 translates the cleaned transcript, T2, and not the verbatim one.
    const [source, reference] = await textsOf([fileOf("T2"), fileOf("T3")], request);
    if (reference === undefined) untranslated.push(id);
    else entries.push({ id, source_audio: basename(fileOf("T0") ?? `${id}.T0.${part.spoken}.wav`), source, reference });
  }
  reportLeftOut(request, untranslated, "utterance", `with no translation into ${part.targetLang}`);
  return { table: tableOfEntries(request, entries, languagesOf(request, part)), folder: part.folder };
};
