import { describe, expect, test } from "vitest";
import { expectedScripts, languagePolicy, normalizeLanguage } from "./index.ts";
import recorded from "./vectors/openstbench-1.3.0.json" with { type: "json" };

const WHISPER_CODES =
  "en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da hu ta no th ur hr bg lt la mi ml cy sk te fa lv bn sr az sl kn et mk br eu is hy ne mn bs kk sq sw gl mr pa si km sn yo so af oc ka be tg sd gu am yi lo uz fo ht ps tk nn mt sa lb my bo tl mg as tt haw ln ha ba jw su yue".split(
    " ",
  );

describe("agrees with OpenSTBench 1.3.0, or differs as recorded", () => {
  test.for(recorded)("$input", (row) => {
    const aliasOf = row.we_differ?.match(/every field is as for (\w+)/)?.[1];
    const expected = aliasOf ? recorded.find(({ input }) => input === aliasOf)! : row;
    expect(languagePolicy(row.input)).toEqual({
      language: expected.normalized_language,
      bleuTokenizer: expected.bleu_tokenizer,
      errorRateUnit: expected.speech_consistency_unit,
      latencyUnit: expected.latency_unit,
      whisperLanguage: row.we_differ?.match(/Whisper is given (\w+)/)?.[1] ?? expected.whisper_language,
    });
  });
});

test("each of Whisper's languages is reached by its code and by the English name that ICU gives it", () => {
  const names = new Intl.DisplayNames("en", { type: "language" });
  for (const code of WHISPER_CODES) {
    expect(languagePolicy(code).whisperLanguage).toBe(code);
    expect(languagePolicy(names.of(code)).whisperLanguage, names.of(code)).toBe(code);
  }
});

test("each of Whisper's languages is reached by a three-letter code that ICU knows it by", () => {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const codes = letters.flatMap((a) => letters.flatMap((b) => letters.map((c) => a + b + c)));
  const icuCode = (code: string) => new Intl.Locale(code).language;
  const known = codes.filter((code) => expectedScripts(code).length > 0);
  const whisperCodeOf = (code: string) => languagePolicy(code).whisperLanguage!;
  expect(known.map(whisperCodeOf)).toEqual(expect.arrayContaining(WHISPER_CODES));
  // ICU keeps these apart from the language under which Whisper has them.
  const merged = ["als", "jaw", "nob", "pbt", "zlm"];
  expect(known.filter((code) => !merged.includes(code) && icuCode(whisperCodeOf(code)) !== icuCode(code))).toEqual([]);
});

test.for([
  ["Chinese (Traditional)", "zh"],
  ["Simplified Chinese", "zh"],
  ["Cantonese", "yue"],
  ["constructor", "constructor"],
  [undefined, ""],
])("%s normalises to %j", ([code, language]) => expect(normalizeLanguage(code)).toBe(language));

describe("expected scripts", () => {
  test("follow the language, unless the code states one", () => {
    expect(expectedScripts("deu")).toEqual(["Latin"]);
    expect(expectedScripts("ja-JP")).toEqual(["Han", "Hiragana", "Katakana"]);
    expect(expectedScripts("sr")).toEqual(["Cyrillic", "Latin"]);
    expect(expectedScripts("sr-Latn")).toEqual(["Latin"]);
    expect(expectedScripts("san_Beng")).toEqual(["Bengali"]);
    expect(expectedScripts("Hindi (Latin)")).toEqual(["Latin"]);
    expect(expectedScripts("xx")).toEqual([]);
  });

  test("are the ones that Unicode means by the script codes of FLORES", () => {
    const codes =
      "Arab Armn Beng Cyrl Deva Ethi Geor Grek Gujr Guru Hang Hebr Khmr Knda Laoo Latn Mlym Mtei Mymr Nkoo Olck Orya Sinh Taml Telu Tfng Thai Tibt";
    const characters = Array.from({ length: 0xb000 }, (_, code) => String.fromCharCode(code)).join("");
    const firstOf = (script: string) => characters.search(new RegExp(`\\p{Script=${script}}`, "u"));
    for (const code of codes.split(" ")) {
      expect(expectedScripts(`xx_${code}`).map(firstOf), code).toEqual([firstOf(code)]);
    }
  });

  test("hold each language's own name for itself", () => {
    for (const code of Intl.DisplayNames.supportedLocalesOf(WHISPER_CODES)) {
      const scripts = expectedScripts(code).map((script) => `\\p{Script=${script}}`);
      const ownName = new Intl.DisplayNames(code, { type: "language" }).of(code);
      expect(ownName, code).toMatch(new RegExp(`[${scripts.join("")}]`, "u"));
    }
  });
});
