// The files that the checks read in another form than their publishers give them.
import { gzipSync } from "node:zlib";
import type { Derivation } from "./fetch-set.ts";

const linesOf = (text: string) => text.split(/\r?\n/).filter((line) => line !== "");
const cellsOf = (text: string) => linesOf(text).map((line) => line.split("\t"));
const table = (rows: readonly (readonly string[])[]) => rows.map((cells) => `${cells.join("\t")}\n`).join("");

const WMT22_SYSTEMS = {
  "en-de": ["Online-B", "Online-W", "OpenNMT"],
  "en-zh": ["LanguageX", "Online-B", "Online-G"],
  "en-ja": ["NT5", "Online-B", "Online-G"],
};

const wmt22: Derivation = (read) => {
  const [header, ...rows] = cellsOf(read("originals/automatic-scores.tsv"));
  const kept = Object.entries(WMT22_SYSTEMS).flatMap(([pair, systems]) =>
    systems.flatMap((system) => rows.filter((cells) => cells[0] === pair && cells[1] === system)),
  );
  return { "published-scores.tsv": table([header!, ...kept]) };
};

const flores: Derivation = (read) => {
  const metrics = ["bleu", "comet"];
  const rows = ["en-ko", "en-th"].flatMap((pair) =>
    ["google", "microsoft", "nllb"].map((system) => [
      pair,
      system,
      ...metrics.map((metric) => read(`originals/${pair}.${system}.${metric}`).trim()),
    ]),
  );
  return { "published-scores.tsv": table([["pair", "system", ...metrics], ...rows]) };
};

const librispeech: Derivation = (read) => ({
  "ref.tsv": table(cellsOf(read("originals/test-other.biasing_100.tsv")).map((cells) => cells.slice(0, 2))),
});

const WMT25_YEARS = { enzh: [2015, 2017, 2019, 2021, 2023], zhen: [2016, 2018, 2020, 2022, 2024] };

/** Each team, and the dictionary that its submission was given. */
const WMT25_MODES = Object.entries({ CommandA_MT: "proper", Erlendur: "noterm", MeGuMa: "random" });

/** A manifest per direction, with a row per document and a column per team; and the teams' rates under each dictionary. */
const wmt25: Derivation = (read) => {
  const rowsOf = (name: string): Record<string, unknown>[] =>
    linesOf(read(`originals/${name}.jsonl`)).map((line) => JSON.parse(line));

  function documents(direction: string, year: number): object[] {
    const [source, target] = [direction.slice(0, 2), direction.slice(2)];
    const outputs = WMT25_MODES.map(([team, mode]) => ({ team, rows: rowsOf(`${team}.${year}.${direction}.${mode}`) }));
    return rowsOf(`full_data_${year}`).map((row, index) => ({
      id: `${year}-${index}`,
      source: row[source],
      reference: row[target],
      proper: row.proper,
      random: row.random,
      ...Object.fromEntries(outputs.map(({ team, rows }) => [`hypothesis_${team}`, rows[index]![target]])),
    }));
  }

  const scores = JSON.parse(read("originals/track2_score_dict.json"));
  const ratesOf = (direction: string) =>
    WMT25_MODES.map(([team, mode]) => {
      const { proper_term_success_rate: proper, random_term_success_rate: random } = scores[direction][mode][team];
      return [team, { proper, random }];
    });

  const manifests = Object.entries(WMT25_YEARS).map(([direction, years]) => {
    const lines = years.flatMap((year) => documents(direction, year)).map((row) => `${JSON.stringify(row)}\n`);
    return [`${direction}.jsonl.gz`, gzipSync(lines.join(""))];
  });
  const published = Object.keys(WMT25_YEARS).map((direction) => [direction, Object.fromEntries(ratesOf(direction))]);
  return { ...Object.fromEntries(manifests), "published-scores.json": JSON.stringify(Object.fromEntries(published)) };
};

export const DERIVATIONS: Readonly<Record<string, Derivation>> = {
  wmt22,
  "flores-ko-th": flores,
  "librispeech-asr-outputs": librispeech,
  "wmt25-terminology": wmt25,
};
