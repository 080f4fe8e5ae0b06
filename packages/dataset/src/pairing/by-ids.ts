import type { Warning } from "@openstbench/core";
import type { Column } from "../column.ts";
import { quote, quotedEntry } from "../wording.ts";
import { bestOf, countMatches, isFromSimulEval, matchIds, matchNames, type Names } from "./match-ids.ts";
import type { Roster } from "./roster.ts";

/** A column's ids meet the roster's own, or the names of its source clips. `doubt` is for those that fit both. */
export function matchByIds(roster: Roster, { label, ids: offered = [], pairing }: Column) {
  const { ids, naming, keys } = roster;
  const areFileNames = pairing !== "stated";
  const own = naming === "position" ? ids.map(() => -1) : matchIds(ids, offered, areFileNames || naming === "files");
  if (!own.includes(-1) && !areFileNames) return { matches: own };
  const clips = keys?.().find((key) => key.role === "source-clip" && !key.names.includes(undefined));
  if (clips === undefined) return { matches: own };
  const byClips = matchIds(clips.names as string[], offered, true);
  const row = own.findIndex((index, at) => index !== -1 && index !== byClips[at]);
  if (row === -1 || countMatches(own) !== countMatches(byClips) || isFromSimulEval(offered)) {
    return { matches: bestOf([own, byClips]) };
  }

  // `clip_7` fits the id 7 only once its word is dropped, and the clip `clip_7` as it is.
  const [asIds, asClips] = [ids, clips.names].map((names: Names) => countMatches(matchNames(names, offered, true)));
  if (asIds !== asClips) return { matches: asClips! > asIds! ? byClips : own };
  const example = `${quote(offered[own[row]!]!)} goes with the id ${quote(ids[row]!)}, whose source is ${quote(clips.names[row]!)}`;
  const message = `${label}: its names fit both the ids and the source clips of ${roster.label}, and were taken for ids: ${example}. If they are the clips', pass ${quotedEntry("columns", "id", clips.title)}.`;
  const doubt: Warning = { code: "paired-by-name", message };
  return { matches: own, doubt };
}
