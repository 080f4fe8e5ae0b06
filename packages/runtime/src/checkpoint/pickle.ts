// A reader of Python's pickle format (protocols 2 to 5; see `pickletools`) that runs nothing. It does not recurse, and
// each opcode makes at most one value, so time and memory are bounded by the length of the input.

/** A Python class or function, known only by its name. */
export class PythonName {
  constructor(readonly name: string) {}
}

/** What calling a name would have made. Its items and attributes are kept as entries. */
export class PythonObject extends Map<unknown, unknown> {
  constructor(
    readonly className: string,
    readonly args: readonly unknown[],
  ) {
    super();
  }
}

/** Something that the pickle keeps outside itself, as PyTorch does with a tensor's data. */
export class PersistentId {
  constructor(readonly id: unknown) {}
}

const STOP = 0x2e;
const MOST_OPCODES = 4_000_000;
const MOST_OPEN_MARKS = 1000;

class Unpickler {
  position: number;
  readonly #bytes: Buffer;
  readonly #stack: unknown[] = [];
  readonly #marks: number[] = [];
  readonly #memo = new Map<number, unknown>();
  #copied = 0;

  constructor(bytes: Buffer, start: number) {
    this.#bytes = bytes;
    this.position = start;
  }

  read(): unknown {
    for (let count = 0; count < MOST_OPCODES; count++) {
      const opcode = this.#unsigned(1);
      if (opcode === STOP) return this.#pop();
      if (!this.#rearrange(opcode)) this.#stack.push(this.#make(opcode));
    }
    throw new Error(`it has more than ${MOST_OPCODES} instructions`);
  }

  /** Carries out an opcode that makes a value. */
  #make(opcode: number): unknown {
    // biome-ignore format: a table
    switch (opcode) {
      case 0x4e: return null; // NONE
      case 0x88: return true; // NEWTRUE
      case 0x89: return false; // NEWFALSE
      case 0x4b: return this.#unsigned(1); // BININT1
      case 0x4d: return this.#unsigned(2); // BININT2
      case 0x4a: return this.#take(4).readInt32LE(); // BININT
      case 0x8a: return this.#long(this.#unsigned(1)); // LONG1
      case 0x8b: return this.#long(this.#unsigned(4)); // LONG4
      case 0x47: return this.#take(8).readDoubleBE(); // BINFLOAT
      case 0x8c: case 0x55: return this.#take(this.#unsigned(1)).toString(); // SHORT_BINUNICODE, SHORT_BINSTRING
      case 0x58: case 0x54: return this.#take(this.#unsigned(4)).toString(); // BINUNICODE, BINSTRING
      case 0x43: return this.#take(this.#unsigned(1)); // SHORT_BINBYTES
      case 0x42: return this.#take(this.#unsigned(4)); // BINBYTES
      case 0x8e: case 0x96: return this.#take(this.#long(8)); // BINBYTES8, BYTEARRAY8
      case 0x29: case 0x5d: case 0x8f: return []; // EMPTY_TUPLE, EMPTY_LIST, EMPTY_SET
      case 0x7d: return new Map(); // EMPTY_DICT
      case 0x85: case 0x86: case 0x87: return this.#popMany(opcode - 0x84); // TUPLE1, TUPLE2, TUPLE3
      case 0x74: case 0x6c: case 0x91: return this.#popToMark(); // TUPLE, LIST, FROZENSET
      case 0x68: return this.#recall(this.#unsigned(1)); // BINGET
      case 0x6a: return this.#recall(this.#unsigned(4)); // LONG_BINGET
      case 0x63: return new PythonName(`${this.#line()}.${this.#line()}`); // GLOBAL
      case 0x93: return new PythonName(this.#popMany(2).map(textOf).join(".")); // STACK_GLOBAL
      case 0x52: case 0x81: return instance(this.#popMany(2)); // REDUCE, NEWOBJ
      case 0x92: return instance(this.#popMany(3)); // NEWOBJ_EX
      case 0x51: return new PersistentId(this.#pop()); // BINPERSID
      default: throw new Error(`byte ${this.position - 1} is no known instruction`);
    }
  }

  /** Carries out an opcode that makes no value, and says whether it was one. */
  #rearrange(opcode: number): boolean {
    // biome-ignore format: a table
    switch (opcode) {
      case 0x80: this.#take(1); break; // PROTO
      case 0x95: this.#take(8); break; // FRAME
      case 0x28: this.#mark(); break; // MARK
      case 0x30: this.#pop(); break; // POP
      case 0x31: this.#popToMark(); break; // POP_MARK
      case 0x71: this.#memo.set(this.#unsigned(1), this.#stack.at(-1)); break; // BINPUT
      case 0x72: this.#memo.set(this.#unsigned(4), this.#stack.at(-1)); break; // LONG_BINPUT
      case 0x94: this.#memo.set(this.#memo.size, this.#stack.at(-1)); break; // MEMOIZE
      case 0x61: this.#append(this.#popMany(1)); break; // APPEND
      case 0x65: case 0x90: this.#append(this.#popToMark()); break; // APPENDS, ADDITEMS
      case 0x73: this.#setItems(this.#popMany(2)); break; // SETITEM
      case 0x75: this.#setItems(this.#popToMark()); break; // SETITEMS
      case 0x62: this.#build(this.#pop()); break; // BUILD
      default: return false;
    }
    return true;
  }

  #take(length: number): Buffer {
    if (!(length >= 0 && this.position + length <= this.#bytes.length)) throw new Error("it ends too early");
    this.position += length;
    return this.#bytes.subarray(this.position - length, this.position);
  }

  #unsigned(length: number): number {
    return this.#take(length).readUIntLE(0, length);
  }

  #long(length: number): number {
    if (length > 255) throw new Error(`it has an integer of ${length} bytes`);
    const digits = Buffer.from(this.#take(length)).reverse().toString("hex");
    return length === 0 ? 0 : Number(BigInt.asIntN(8 * length, BigInt(`0x${digits}`)));
  }

  #line(): string {
    const text = this.#take(this.#bytes.indexOf("\n", this.position) - this.position).toString();
    this.position++;
    return text;
  }

  #popMany(count: number): unknown[] {
    if (this.#stack.length - count < (this.#marks.at(-1) ?? 0)) throw new Error("an instruction lacks its operands");
    return this.#stack.splice(this.#stack.length - count);
  }

  #pop(): unknown {
    return this.#popMany(1)[0];
  }

  #mark(): void {
    if (this.#marks.push(this.#stack.length) > MOST_OPEN_MARKS) throw new Error("it is nested too deeply");
  }

  #popToMark(): unknown[] {
    const mark = this.#marks.pop();
    if (mark === undefined) throw new Error("a list ends that never began");
    return this.#stack.splice(mark);
  }

  #recall(index: number): unknown {
    if (!this.#memo.has(index)) throw new Error("it refers to a value that it never made");
    return this.#memo.get(index);
  }

  #append(items: unknown[]): void {
    const list = this.#stack.at(-1);
    if (Array.isArray(list)) for (const item of items) list.push(item);
  }

  #setItems(items: unknown[]): void {
    const dictionary = this.#stack.at(-1);
    if (!(dictionary instanceof Map)) throw new Error("it sets an item of something that is no dictionary");
    for (let i = 0; i < items.length; i += 2) dictionary.set(items[i], items[i + 1]);
  }

  /** Keeps the attributes of an object with no items, such as a Namespace. A state dict's `_metadata` is dropped. */
  #build(state: unknown): void {
    const target = this.#stack.at(-1);
    if (!(target instanceof PythonObject && target.size === 0 && state instanceof Map) || state.size > 10_000) return;
    this.#copied += state.size;
    if (this.#copied > MOST_OPCODES) throw new Error("its objects have too many attributes");
    for (const [key, value] of state) target.set(key, value);
  }
}

const textOf = (value: unknown) => (typeof value === "string" ? value.slice(0, 200) : "?");

function instance([callable, args]: unknown[]): PythonObject {
  return new PythonObject(callable instanceof PythonName ? callable.name : "?", Array.isArray(args) ? args : []);
}

/** Reads the pickle that begins at `start`. Dictionaries become maps; lists, tuples and sets become arrays. */
export function unpickle(bytes: Buffer, start = 0): { value: unknown; end: number } {
  const reader = new Unpickler(bytes, start);
  const value = reader.read();
  return { value, end: reader.position };
}
