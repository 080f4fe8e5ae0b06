import { messageOf, rethrowLoadFailure } from "@openstbench/core/internal";
import { damaged, readBytes } from "./files.ts";
import { PersistentId, PythonName, PythonObject, unpickle } from "./pickle.ts";
import { STORED_TYPES, type Storage, StoredTensor, type StoredType, typeNamed } from "./tensor.ts";
import { type Extent, zipExtents } from "./zip.ts";

const LARGEST_PICKLE_BYTES = 2 ** 26;
const DEEPEST_NESTING = 100;

/** The pickled number 0x1950a86a20f9469cfc6c, with which `torch.save` began its files before version 1.6. */
export const LEGACY_MAGIC = Buffer.from("8a0a6cfc9c46f9206aa85019", "hex");

type StorageName = { readonly key: string; readonly type: StoredType };

function parse(file: string, bytes: Buffer, start = 0) {
  try {
    return unpickle(bytes, start);
  } catch (error) {
    throw damaged(file, `the checkpoint's index cannot be read: ${messageOf(error)}`, error);
  }
}

/** A persistent id is `("storage", class, key, device, count)`. */
function storageName(value: unknown): StorageName | undefined {
  if (!(value instanceof PersistentId && Array.isArray(value.id))) return undefined;
  const [, kind, key] = value.id as unknown[];
  const type = kind instanceof PythonName ? typeNamed("torch", kind.name.split(".").at(-1)) : undefined;
  return type && typeof key === "string" ? { key, type } : undefined;
}

/** Turns a pickle's values into records, arrays and tensors. A value that is shared is converted once. */
function contentOf(file: string, root: unknown, extents: ReadonlyMap<string, Extent>): unknown {
  const seen = new Map<unknown, unknown>();

  function tensor(name: string, [id, start, shape, strides]: readonly unknown[]): StoredTensor | null {
    const named = storageName(id);
    if (named === undefined) return null;
    const extent = extents.get(named.key);
    if (extent === undefined) throw damaged(file, `the data of the tensor "${name}" is missing`);
    const count = Math.floor(extent.length / STORED_TYPES[named.type].bytes);
    const storage: Storage = { file, type: named.type, offset: extent.offset, count };
    return new StoredTensor(name, storage, { start, shape, strides });
  }

  function convertAnew(value: object, name: string, depth: number): unknown {
    if (value instanceof PythonObject) {
      if (/^torch\._utils\._rebuild_tensor(_v2)?$/.test(value.className)) return tensor(name, value.args);
      if (value.className.startsWith("torch._utils._rebuild_parameter")) return convert(value.args[0], name, depth);
    }
    if (Array.isArray(value)) return value.map((item) => convert(item, name, depth));
    if (!(value instanceof Map)) return null;
    const record: Record<string, unknown> = Object.create(null);
    for (const [key, item] of value) {
      if (typeof key === "string" || typeof key === "number") record[key] = convert(item, String(key), depth);
    }
    return record;
  }

  function convert(value: unknown, name: string, depth: number): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (depth > DEEPEST_NESTING) throw damaged(file, `"${name}" is nested too deeply`);
    if (!seen.has(value)) {
      seen.set(value, null); // A value that contains itself gets null there, which ends the recursion.
      seen.set(value, convertAnew(value, name, depth + 1));
    }
    return seen.get(value);
  }

  return convert(root, "", 0);
}

/** Reads the index of a file from `torch.save`, ZIP64 included. */
export async function readTorchZip(file: string, fileBytes: number): Promise<unknown> {
  const members = await zipExtents(file, fileBytes).catch((error: unknown) => {
    rethrowLoadFailure(error);
    throw damaged(file, `not a whole PyTorch archive: ${messageOf(error)}`, error);
  });
  const member = (name: string) => {
    const extent = members.get(name);
    if (extent && extent.length > LARGEST_PICKLE_BYTES) throw damaged(file, `${name} is too large`);
    return extent && readBytes(file, extent.offset, extent.length);
  };
  const index = member("data.pkl");
  if (index === undefined) throw damaged(file, "this zip archive is no PyTorch checkpoint: it has no data.pkl");
  if (member("byteorder")?.toString() === "big") throw damaged(file, "the checkpoint is big-endian");
  const storages = [...members].map(([name, extent]) => [name.replace("data/", ""), extent] as const);
  return contentOf(file, parse(file, index).value, new Map(storages));
}

/** The type of each storage that a pickle names. */
function storageTypes(root: unknown): Map<unknown, StoredType> {
  const types = new Map<unknown, StoredType>();
  const values = new Set([root]); // A set's iterator also visits what is added meanwhile.
  for (const value of values) {
    const named = storageName(value);
    if (named) types.set(named.key, named.type);
    if (value instanceof PythonObject) values.add(value.args);
    if (value instanceof Map || Array.isArray(value)) for (const item of value.values()) values.add(item);
  }
  return types;
}

/** The older format: five pickles (magic, version, system, content, storage keys), then each storage after its count. */
export function readTorchLegacy(file: string, fileBytes: number): unknown {
  const head = readBytes(file, 0, Math.min(fileBytes, LARGEST_PICKLE_BYTES));
  let position = 0;
  const [, , , root, keys] = Array.from({ length: 5 }, () => {
    const { value, end } = parse(file, head, position);
    position = end;
    return value;
  });
  const types = storageTypes(root);
  const extents = new Map<string, Extent>();
  for (const key of Array.isArray(keys) ? keys : []) {
    const type = types.get(key);
    if (type === undefined) throw damaged(file, "the checkpoint lists data that no tensor uses");
    const length = Number(readBytes(file, position, 8).readBigUInt64LE()) * STORED_TYPES[type].bytes;
    extents.set(key, { offset: position + 8, length });
    position += 8 + length;
    if (position > fileBytes) throw damaged(file, `the file ends at byte ${fileBytes}, within a tensor`);
  }
  return contentOf(file, root, extents);
}
