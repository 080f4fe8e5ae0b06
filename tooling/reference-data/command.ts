import { parseArgs } from "node:util";
import { messageOf } from "@openstbench/core/internal";
import { fetchSet, type ReferenceSet } from "./fetch-set.ts";

const GITHUB = "https://raw.githubusercontent.com";

const USAGE = `Usage: pnpm reference-data [SET...] [--from URL]
Fetches the named sets, or all, into OPENSTBENCH_DATA. A file is read from URL/OWNER/REPOSITORY/COMMIT/PATH,
and URL is by default ${GITHUB}.`;

export type DescribedSet = ReferenceSet & { readonly what: string; readonly licence: string };

type Setting = { sets: readonly DescribedSet[]; folder: string; output: Pick<Console, "log" | "error"> };

function parse(args: string[], sets: readonly DescribedSet[]) {
  const options = { from: { type: "string", default: GITHUB }, help: { type: "boolean", short: "h" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (!/^https?:\/\//.test(values.from) || !URL.canParse(values.from))
    throw new Error("--from takes an address that starts with http:// or https://.");
  const unknown = positionals.filter((asked) => !sets.some(({ name }) => name === asked));
  if (unknown.length > 0) throw new Error(`No set is named ${unknown.join(", ")}.`);
  return { ...values, asked: sets.filter(({ name }) => positionals.length === 0 || positionals.includes(name)) };
}

/** Runs the command, and gives its exit status. A set that fails does not stop the others. */
export async function referenceDataCommand(args: string[], { sets, folder, output }: Setting): Promise<number> {
  const usage = `${USAGE}\nSets: ${sets.map(({ name }) => name).join(", ")}`;
  let request: ReturnType<typeof parse>;
  try {
    request = parse(args, sets);
  } catch (error) {
    output.error(`${messageOf(error)}\n${usage}`);
    return 2;
  }
  if (request.help) {
    output.log(usage);
    return 0;
  }

  const failed: string[] = [];
  for (const set of request.asked) {
    output.log(`${set.name}: ${set.what}\n  From github.com/${set.repository} at ${set.commit}`);
    output.log(`  Licence: ${set.licence}`);
    try {
      const written = await fetchSet(set, request.from, folder);
      output.log(written.length > 0 ? `  Files written: ${written.length}` : "  Up to date");
    } catch (error) {
      output.error(`  ${messageOf(error)}`);
      failed.push(set.name);
    }
  }
  if (failed.length > 0) output.error(`Incomplete in ${folder}: ${failed.join(", ")}`);
  else output.log(`The data is in ${folder}`);
  return failed.length > 0 ? 1 : 0;
}
