/** A file that the build makes out of `page/`. The way is the same from `src` and from `dist`. */
export const builtFile = (name: string) => new URL(`../dist/${name}`, import.meta.url);
