// Writes checkpoints as `torch.save` and safetensors do, so that tests need no Python.
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";

const TYPES = {
  float32: { storage: "FloatStorage", safetensors: "F32", bytes: 4 },
  float16: { storage: "HalfStorage", safetensors: "F16", bytes: 2 },
  bfloat16: { storage: "BFloat16Storage", safetensors: "BF16", bytes: 2 },
  int64: { storage: "LongStorage", safetensors: "I64", bytes: 8 },
};

/** A tensor to save. Its values are made only when they are written. */
export class TestTensor {
  constructor(
    readonly shape: readonly number[],
    readonly values: () => Float32Array | Uint16Array | BigInt64Array,
    readonly type: keyof typeof TYPES = "float32",
  ) {}

  get count(): number {
    return this.shape.reduce((product, length) => product * length, 1);
  }

  bytes(): Buffer {
    const { buffer, byteOffset, byteLength } = this.values();
    return Buffer.from(buffer, byteOffset, byteLength);
  }
}

/** Little-endian unsigned fields, each given as [bytes, value]. */
function fields(...list: [number, number][]): Buffer {
  return Buffer.concat(
    list.map(([size, value]) => {
      const bytes = Buffer.alloc(8);
      bytes.writeBigUInt64LE(BigInt(value));
      return bytes.subarray(0, size);
    }),
  );
}

/** Pickle protocol 2. Each distinct tensor is added to `tensors`, whose index names its storage. */
function pickle(root: unknown, tensors: TestTensor[]): Buffer {
  const parts: Buffer[] = [];
  const code = (opcodes: string) => parts.push(Buffer.from(opcodes, "latin1"));
  const between = (open: string, items: readonly unknown[], close: string) => {
    code(open);
    items.forEach(write);
    code(close);
  };

  function writeTensor(tensor: TestTensor) {
    if (!tensors.includes(tensor)) tensors.push(tensor);
    const strides = tensor.shape.map((_, axis) => tensor.shape.slice(axis + 1).reduce((a, b) => a * b, 1));
    between("ctorch._utils\n_rebuild_tensor_v2\n((", ["storage"], `ctorch\n${TYPES[tensor.type].storage}\n`);
    between("", [String(tensors.indexOf(tensor)), "cpu", tensor.count], "tQK\x00");
    between("(", tensor.shape, "t");
    between("(", strides, "t\x89ccollections\nOrderedDict\n)RtR");
  }

  function write(value: unknown): void {
    if (value instanceof TestTensor) writeTensor(value);
    else if (value === null) code("N");
    else if (typeof value === "boolean") code(value ? "\x88" : "\x89");
    else if (typeof value === "string")
      parts.push(Buffer.from("X"), fields([4, Buffer.byteLength(value)]), Buffer.from(value));
    else if (typeof value === "number") {
      const isInteger = value === (value | 0);
      const bytes = Buffer.alloc(isInteger ? 5 : 9, isInteger ? "J" : "G");
      if (isInteger) bytes.writeInt32LE(value, 1);
      else bytes.writeDoubleBE(value, 1);
      parts.push(bytes);
    } else if (Array.isArray(value)) between("](", value, "e");
    else between("}(", Object.entries(value as object).flat(), "u");
  }

  between("\x80\x02", [root], ".");
  return Buffer.concat(parts);
}

function writeParts(file: string, produce: (append: (bytes: Uint8Array) => void) => void): void {
  mkdirSync(dirname(file), { recursive: true });
  const descriptor = openSync(file, "w");
  try {
    produce((bytes) => writeFileSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

/** Saves nested records, arrays and tensors as an uncompressed zip of under 4 GiB, with data aligned as PyTorch's is. */
export function saveTorch(file: string, content: unknown): void {
  const tensors: TestTensor[] = [];
  const index = pickle(content, tensors);
  writeParts(file, (append) => {
    const directory: Buffer[] = [];
    let position = 0;
    const add = (member: string, data: Buffer) => {
      const name = Buffer.from(`archive/${member}`);
      const common = fields([2, 20], [8, 0], [4, crc32(data)], [4, data.length], [4, data.length], [2, name.length]);
      const padding = 64 - ((position + 34 + name.length) % 64);
      const extra = Buffer.concat([Buffer.from("FB"), fields([2, padding]), Buffer.alloc(padding)]);
      const header = Buffer.concat([fields([4, 0x04034b50]), common, fields([2, extra.length]), name, extra]);
      directory.push(
        Buffer.concat([fields([4, 0x02014b50], [2, 20]), common, fields([8, 0], [4, 0], [4, position]), name]),
      );
      append(header);
      append(data);
      position += header.length + data.length;
    };
    add("data.pkl", index);
    for (const [key, tensor] of tensors.entries()) add(`data/${key}`, tensor.bytes());
    add("version", Buffer.from("3\n"));
    const listing = Buffer.concat(directory);
    const count = directory.length;
    append(listing);
    append(fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listing.length], [4, position], [2, 0]));
  });
}

export function saveSafetensors(file: string, tensors: Readonly<Record<string, TestTensor>>): void {
  let end = 0;
  const entries = Object.entries(tensors).map(([key, { shape, count, type }]) => {
    const start = end;
    end += count * TYPES[type].bytes;
    return [key, { dtype: TYPES[type].safetensors, shape, data_offsets: [start, end] }];
  });
  const json = JSON.stringify(Object.fromEntries(entries));
  const header = Buffer.from(json + " ".repeat(8 - (Buffer.byteLength(json) % 8)));
  writeParts(file, (append) => {
    append(Buffer.concat([fields([8, header.length]), header]));
    for (const tensor of Object.values(tensors)) append(tensor.bytes());
  });
}
