import tables from "../assets/whisper.json" with { type: "json" };
import { packedTable } from "./rewriting.ts";

/** For a British spelling, by Whisper's table. */
export const americanSpelling = packedTable(tables.spellings);
