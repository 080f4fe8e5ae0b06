import tables from "../assets/t2s.json" with { type: "json" };

type Phrase = { readonly traditional: readonly string[]; readonly simplified: string };

type Tables = { readonly characters: Map<string, string>; readonly phrasesByFirst: Map<string, Phrase[]> };

let loaded: Tables | undefined;

function readTables(): Tables {
  const simplifiedForms = [...tables.simplified];
  const characters = new Map([...tables.traditional].map((character, i) => [character, simplifiedForms[i]!]));
  const phrasesByFirst = new Map<string, Phrase[]>();
  for (const entry of tables.phrases.split(" ")) {
    const [phrase = "", simplified = ""] = entry.split(":");
    const traditional = [...phrase];
    phrasesByFirst.set(traditional[0]!, [...(phrasesByFirst.get(traditional[0]!) ?? []), { traditional, simplified }]);
  }
  return { characters, phrasesByFirst };
}

/**
 * OpenCC's `t2s` as opencc-python-reimplemented 0.1.7 applies it: the longest phrases first, the leftmost on a tie,
 * then single characters wherever no phrase was found. Regional words stay as they are.
 */
export function simplifyChinese(text: string): string {
  loaded ??= readTables();
  const { characters, phrasesByFirst } = loaded;
  const source = [...text];
  const found: { start: number; end: number; simplified: string }[] = [];
  for (const [start, character] of source.entries()) {
    for (const { traditional, simplified } of phrasesByFirst.get(character) ?? []) {
      const matches = traditional.every((expected, i) => source[start + i] === expected);
      if (matches) found.push({ start, end: start + traditional.length, simplified });
    }
  }
  found.sort((a, b) => b.end - b.start - (a.end - a.start) || a.start - b.start);

  const converted = source.map((): string | undefined => undefined);
  for (const { start, end, simplified } of found) {
    if (converted.slice(start, end).some((taken) => taken !== undefined)) continue;
    converted.fill("", start, end);
    converted[start] = simplified;
  }
  return source.map((character, i) => converted[i] ?? characters.get(character) ?? character).join("");
}
