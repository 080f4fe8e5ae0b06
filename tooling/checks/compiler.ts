import ts from "typescript";
import { repositoryPath } from "../paths.ts";

/** A program under the repository's own settings. `inMemory` maps the paths of files that are not on disk to their text. */
export function programOf(files: readonly string[], inMemory = new Map<string, string>()): ts.Program {
  const { config } = ts.readConfigFile(repositoryPath("tsconfig.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: [], files }, ts.sys, repositoryPath());
  const host = ts.createCompilerHost(options);
  host.getCurrentDirectory = repositoryPath;
  host.readFile = (path) => inMemory.get(path) ?? ts.sys.readFile(path);
  return ts.createProgram(files, options, host);
}
