const parsed = new Map<string, unknown>();

/** A block of the page's data, if it has one of this id. Each is parsed when it is first needed. */
export function dataIn<Data>(id: string): Data | undefined {
  const block = document.querySelector(`script#${id}`);
  if (block && !parsed.has(id)) parsed.set(id, JSON.parse(block.textContent));
  return parsed.get(id) as Data | undefined;
}
