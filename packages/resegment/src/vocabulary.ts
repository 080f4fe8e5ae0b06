/** Stands among a reference's ids for the row that follows each sentence. */
export const MARKER = -1;

/** Numbers distinct strings from 0, so that tables compare integers. */
export class Vocabulary {
  readonly ids = new Map<string, number>();

  idOf(token: string): number {
    if (!this.ids.has(token)) this.ids.set(token, this.ids.size);
    return this.ids.get(token)!;
  }
}
