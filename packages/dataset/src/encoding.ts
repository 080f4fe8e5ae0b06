import { isUtf8 } from "node:buffer";
import { InputError, OptionError } from "@openstbench/core";
import { isFlag, loadPart, optionWord } from "@openstbench/core/internal";
import type { Reading } from "./inputs.ts";
import { lineAt, quote } from "./wording.ts";

const isWide = (encoding: string | null | undefined) => /^(utf-?(16|32)|ucs)/i.test(encoding ?? "");

/** Decodes as UTF-8 if the bytes are that, else by the byte-order mark, in the stated encoding, or as chardet says. */
export async function decodeText(bytes: Buffer, file: string, { encoding, warnings }: Reading): Promise<string> {
  const hasZeros = bytes.includes(0);
  // A stated encoding yields to valid UTF-8, so that one option serves a set in which only some files are legacy.
  // UTF-16 is the exception, since its bytes are often valid UTF-8 too.
  if (isUtf8(bytes) && !(hasZeros && isWide(encoding))) {
    const utf16 = `${optionWord("encoding", "utf-16le")} or ${isFlag("encoding") ? "utf-16be" : '"utf-16be"'}`;
    const message = `${file} was read as UTF-8, but holds zero bytes. If it is UTF-16, pass ${utf16}.`;
    if (hasZeros && encoding === undefined) warnings.push({ code: "guessed-encoding", message });
    return bytes.toString("utf8").replace(/^\ufeff/, "");
  }
  const [{ default: chardet }, { default: iconv }] = await loadPart("the reader of other encodings", () =>
    Promise.all([import("chardet"), import("iconv-lite")]),
  );
  // chardet is slow, and only a byte-order mark, by which it knows UTF-16, overrules a stated encoding.
  const detected = chardet.detect(encoding === undefined ? bytes : bytes.subarray(0, 4096))?.toLowerCase() ?? "";
  const known = isWide(detected) ? detected : encoding;
  const chosen = known ?? detected;
  if (known === undefined && (hasZeros || !iconv.encodingExists(chosen))) {
    const remedy = `Give a text file. If it is one, save it as UTF-8 or pass ${optionWord("encoding")}.`;
    throw new InputError({ file, problem: "this is not text in any encoding that could be recognised", remedy });
  }
  if (!iconv.encodingExists(chosen)) {
    const remedy = "Use a name such as utf-8, utf-16le, windows-1252, gb18030, shift_jis or euc-kr.";
    throw new OptionError({ problem: `unknown encoding ${quote(chosen)}`, remedy });
  }
  const text = iconv.decode(bytes, chosen);
  if (text.includes("\ufffd")) {
    const line = lineAt(text, text.indexOf("\ufffd"));
    if (encoding === undefined) {
      const remedy = `Repair that line, or name the file's encoding; ${optionWord("encoding", chosen)} replaces such bytes.`;
      throw new InputError({ file, line, problem: `found bytes that are not valid ${chosen}`, remedy });
    }
    const message = `${file}:${line}: bytes that are not valid ${chosen} were replaced by U+FFFD.`;
    warnings.push({ code: "invalid-bytes", message });
  }
  if (known === undefined) {
    const start = Math.max(0, text.search(/[^\0-\x7f]/) - 15);
    const excerpt = quote(text.slice(start, start + 40).replace(/\s+/g, " "));
    const message = `${file} is not UTF-8 and was read as ${chosen}, giving ${excerpt}. If that is wrong, pass ${optionWord("encoding")}.`;
    warnings.push({ code: "guessed-encoding", message });
  }
  return text;
}
