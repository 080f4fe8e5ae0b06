const UNSPACED = /[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f]/;

/** Joins the lines of a subtitle or the words of a CTM file. In Chinese and Japanese, a break stands for no space. */
export function joinPieces(pieces: readonly string[]): string {
  return pieces
    .filter((piece) => piece !== "")
    .map((piece, index, all) => {
      const isTight = index === 0 || (UNSPACED.test(all[index - 1]!.at(-1)!) && UNSPACED.test(piece[0]!));
      return isTight ? piece : ` ${piece}`;
    })
    .join("");
}
