/**
 * Yields `decode(item)` for each item in order, with the next `ahead` already started, so that ffmpeg works while a
 * model does and no more than `ahead + 1` clips are held. Each promise fails alone, when it is awaited.
 */
export function* decodeAhead<Item, Clip>(
  items: Iterable<Item>,
  decode: (item: Item) => Promise<Clip>,
  ahead = 2,
): Generator<Promise<Clip>, void> {
  const started: Promise<Clip>[] = [];
  for (const item of items) {
    const clip = decode(item);
    clip.catch(() => {}); // Not unhandled: its turn has not come yet.
    started.push(clip);
    if (started.length > ahead) yield started.shift()!;
  }
  yield* started;
}
