// Import this before starting pnpm, or a program that does. npm 12 blocks pnpm's install script, so the `pnpm` of
// `npx pnpm` stays a script with no `#!` line. A shell can start that, but turbo cannot, nor can Node on macOS.
import { basename, delimiter, dirname } from "node:path";

const { npm_execpath: running = "", PATH } = process.env;
if (basename(running) === "pnpm") process.env.PATH = dirname(running) + delimiter + PATH;
