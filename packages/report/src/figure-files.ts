/** How the files of figures are marked, so that an old one of ours can be told from a user's own. */

/** It holds the file's name, so a copy under another name is the user's. */
export const figureMark = (fileName: string) => `<!-- Drawn by OpenSTBench as ${fileName} -->`;

export const isDrawnFigure = (fileName: string, svg: string) => svg.includes(figureMark(fileName));
