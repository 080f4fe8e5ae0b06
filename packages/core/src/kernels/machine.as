// AssemblyScript: what `machine.ts` means in WebAssembly. An array is its address in the module's memory.

export type Int = i32;
export type Double = f64;

@final @unmanaged
class Address<Item> {
  @inline at(index: Int): usize {
    return changetype<usize>(this) + (usize(index) << alignof<Item>());
  }

  @inline @operator("[]") read(index: Int): Item {
    return load<Item>(this.at(index));
  }

  @inline @operator("[]=") write(index: Int, value: Item): void {
    store<Item>(this.at(index), value);
  }

  @inline subarray(start: Int): Address<Item> {
    return changetype<Address<Item>>(this.at(start));
  }

  /** Sets every byte, so it serves only to clear. */
  @inline fill(zero: u8, start: Int, end: Int): void {
    memory.fill(this.at(start), zero, this.at(end) - this.at(start));
  }
}

export type Ints = Address<i32>;
export type Bytes = Address<u8>;
export type Doubles = Address<f64>;

export function imul(first: Int, second: Int): Int {
  return first * second;
}

export function clz32(value: Int): Int {
  return clz(value);
}

export function unsigned(value: Int): Double {
  return f64(u32(value));
}

export function truncated(value: Double): Int {
  return i32(value);
}
