import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { runIn } from "../checks/projects.ts";
import { repositoryPath } from "../paths.ts";

/** A repository with no remote, whose one commit holds the working tree as it is now. */
export function throwAwayClone(folder: string): void {
  const listed = runIn(repositoryPath(), ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of listed.split("\0"))
    if (file && existsSync(repositoryPath(file))) cpSync(repositoryPath(file), join(folder, file));
  for (const args of [
    "init --quiet --initial-branch=main",
    "config user.name rehearsal",
    "config user.email rehearsal@localhost",
    "config commit.gpgSign false",
    "add --all --force",
    "commit --quiet --message=Rehearsal",
  ])
    runIn(folder, ["git", ...args.split(" ")]);
}
