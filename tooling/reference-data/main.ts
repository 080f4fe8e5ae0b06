// `pnpm reference-data [SET…] [--from URL]` fetches what parity checks and benchmarks read and the repository may not hold.
import { referenceDataFolder } from "../paths.ts";
import { referenceDataCommand } from "./command.ts";
import { DERIVATIONS } from "./derivations.ts";
import pinned from "./sets.json" with { type: "json" };

const sets = pinned.map((set) => ({ ...set, derive: DERIVATIONS[set.name] }));
const folder = referenceDataFolder("data");
process.exitCode = await referenceDataCommand(process.argv.slice(2), { sets, folder, output: console });
