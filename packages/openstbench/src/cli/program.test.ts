import type { Command } from "commander";
import { expect, test } from "vitest";
import { runCli } from "../../../../tooling/testing/cli.ts";
import { createProgram } from "./program.ts";

function helpOf(command: Command): string {
  let help = "";
  command
    .configureOutput({ writeOut: (text) => (help += text), getOutHelpWidth: () => 110, getOutHasColors: () => false })
    .outputHelp();
  return help;
}

const pathsOf = (command: Command, path: string): [string, Command][] =>
  command.commands.flatMap((sub) => [
    [`${path} ${sub.name()}`, sub] as [string, Command],
    ...pathsOf(sub, `${path} ${sub.name()}`),
  ]);

const commands = pathsOf(createProgram("0"), "openstbench");

test.for(commands)("%s --help has an example", ([, command]) => {
  expect(helpOf(command)).toMatch(/\nExamples?:\n +openstbench /);
});

test("help is status 0 on standard output; no command, or a mistyped one, is status 2", async () => {
  const [help, none, mistyped] = await Promise.all([runCli(["--help"]), runCli([]), runCli(["scor"])]);
  expect(help).toMatchObject({ status: 0, stdout: expect.stringContaining("Exit status") });
  expect(none).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("Usage") });
  expect(mistyped).toMatchObject({ status: 2, stderr: expect.stringContaining("Did you mean score?") });
});
