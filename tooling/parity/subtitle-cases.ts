// The subtitles whose answers are recorded. The text is model-written.
import { seededRandom } from "@openstbench/core/internal";
import { loadJaTokenizer } from "@openstbench/tokenizer-ja";
import { loadKoTokenizer } from "@openstbench/tokenizer-ko";
import { subRip, subtitled, type Texts } from "./subtitle-files.ts";

export type SubtitleCase = Texts & { readonly name: string; readonly language: string };

/** A reference, and then a hypothesis. */
const SENTENCES: Record<string, readonly string[]> = {
  de: [
    "Morgen früh bringen wir die Kisten zum Hafen, wenn es nicht regnet.|Wenn es nicht regnet, bringen wir morgen früh die Kisten zum Hafen.",
    "„Wie geht's dir?“, fragte die Leuchtturmwärterin – und lachte.|\"Wie geht's dir?\" fragte die Wärterin des Leuchtturms und lachte …",
    "Das Boot kostet 1.250,50 € (ohne Motor), also 3-4 Monatsmieten!|Ohne Motor kostet das Boot 1250,50 Euro, also 3-4 Mieten.",
    "Anna's Café an der Straße schließt um 18 Uhr ... leider.|ANNA'S Cafe an der STRASSE schließt leider um 18:00 Uhr.",
    "Nein, nein, nein! Der Schlüssel liegt unter der Matte <eol> im Flur.|Nein! Im Flur unter der Matte liegt der Schlüssel, R&amp;D <x> ΟΔΟΣ.",
  ],
  zh: [
    "明天早上如果不下雨，我们就把箱子运到港口。|如果明天早上不下雨,我们把箱子送去港口。",
    "“这艘船要1,250.5元吗？”守塔人问——然后笑了……|守塔人笑着问：「这条船是 1250.5 元吗？」",
    "安娜的Cafe在3-4号楼，𠮷先生6点关门。|𠮷先生说 安娜的 CAFE 六点关门 ！",
  ],
  ja: [
    "明日の朝、雨が降らなければ箱を港へ運びます。|雨が降らなければ、明日の朝に箱を港まで運びます。",
    "「このボートは1,250円ですか？」と灯台守は笑った…|灯台守は笑った　「このﾎﾞｰﾄは１２５０円？」",
    "アンナ・カフェのWi-Fiは６時で終わりです。|6時で アンナカフェの WI-FI は終わります ！",
  ],
  ko: [
    "내일 아침에 비가 오지 않으면 상자를 항구로 옮깁니다.|비가 안 오면 내일 아침 상자를 항구까지 옮길 겁니다.",
    '“이 배가 1,250원인가요?” 등대지기가 웃으며 물었다…|등대지기가 물었다 - "이 배는 1250원입니까?"',
    "안나의 Cafe는 6시에 문을 닫아요.|6시에 안나의 CAFE가 문을 닫습니다 !",
  ],
};

function invented(language: string, length: number, pauses: number, mess: number): SubtitleCase {
  const sentences = Array.from({ length }, (_, i) => {
    const [reference = "", hypothesis = ""] = SENTENCES[language]![i % SENTENCES[language]!.length]!.split("|");
    return { reference, hypothesis };
  });
  const name = `${length} sentences of ${language}, pauses ${pauses}, mess ${mess}`;
  return { name, language, ...subtitled(sentences, { language, pauses, mess }, length) };
}

type Block = readonly [startSeconds: number, endSeconds: number, ...lines: string[]];

function written(name: string, hypothesis: readonly Block[], reference: readonly Block[]): SubtitleCase {
  const fileOf = (blocks: readonly Block[]) =>
    subRip(blocks.map(([start, end, ...lines]) => ({ startMs: 1000 * start, endMs: 1000 * end, lines })));
  return { name, language: "en", hypothesis: fileOf(hypothesis), reference: fileOf(reference) };
}

const numbered = (prefix: string, length: number) => Array.from({ length }, (_, i) => prefix + i).join(" ");

function fewWords(seed: number, length: number): string {
  const random = seededRandom(seed);
  return Array.from({ length }, () => "abcd"[Math.floor(random() * 4)]).join(" ");
}

const GREETING: Block = [1, 3, "Hello, world.", "How are you?"];

/** The same words, but so far from the diagonal. */
const offDiagonal = (words: number) =>
  written(
    `${words} words off the diagonal`,
    [[0, 9, `${numbered("x", words)} ${numbered("w", 130)}`]],
    [[0, 9, `${numbered("w", 130)} ${numbered("y", words)}`]],
  );

export const SUBTITLE_CASES: readonly SubtitleCase[] = [
  written("one line for two", [[1, 3, "hello world how are you"]], [GREETING]),
  written("cues that only touch", [[3, 5, "Hello, world.", "How are you?"]], [GREETING]),
  written(
    "a block for each line",
    [
      [1, 2, "Hello, world."],
      [2, 3, "How are you?"],
    ],
    [GREETING],
  ),
  written("no hypothesis", [], [GREETING]),
  written("no reference", [GREETING], []),
  written(
    "only empty cues",
    [
      [1, 1],
      [1, 2],
    ],
    [[1, 2]],
  ),
  written(
    "cues with one start",
    [
      [1, 4, "How are you?"],
      [1, 2, "Hello, world."],
    ],
    [GREETING, [2, 5, "you"]],
  ),
  written("a rate halfway between two decimals", [[0, 9, numbered("w", 62)]], [[0, 9, numbered("w", 63)]]),
  written(
    "exactly at the limits",
    [
      [0, 4, "a".repeat(42), "b".repeat(42)],
      [4, 6, "😀".repeat(43)],
    ],
    [GREETING],
  ),
  written("many shifts", [[0, 9, fewWords(1, 24)]], [[0, 9, fewWords(2, 24)]]),
  written("more shifts than are tried", [[0, 9, fewWords(3, 50)]], [[0, 9, fewWords(4, 50)]]),
  offDiagonal(100),
  offDiagonal(101),
  ...Object.keys(SENTENCES).flatMap((language) => [invented(language, 6, 0.8, 0), invented(language, 9, 0.6, 0.4)]),
  invented("de", 20, 0, 0.1),
];

/** SubER's options for a language, with its dictionary if it needs one. */
export async function optionsFor(targetLang: string) {
  const load = { ja: loadJaTokenizer, ko: loadKoTokenizer }[targetLang];
  return { targetLang, tokenizer: await load?.() };
}
