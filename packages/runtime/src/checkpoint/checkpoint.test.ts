import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { seededRandom } from "@openstbench/core/internal";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { type Checkpoint, openCheckpoint } from "./checkpoint.ts";
import { LEGACY_MAGIC } from "./torch.ts";
// These files were saved by tooling/parity/recorded/checkpoints.py.
import expected from "./vectors/tensors.json" with { type: "json" };

const FILES = ["zip.pt", "protocol4.pt", "legacy.pt", "flat.safetensors"];
const vector = (name: string) => fileURLToPath(new URL(`vectors/${name}`, import.meta.url));
const stateOf = (checkpoint: Checkpoint) => (checkpoint.file.endsWith(".pt") ? checkpoint.under("state") : checkpoint);
const open = (bytes: Uint8Array | string) => openCheckpoint(join(folderWith({ "model.pt": bytes }), "model.pt"));

/** A file in the legacy format whose content is the given pickle instructions. */
function legacyWith(instructions: string): Buffer {
  const pickle = (body: Buffer | string) =>
    Buffer.concat([Buffer.from([0x80, 2]), Buffer.from(body as string, "latin1"), Buffer.from(".")]);
  return Buffer.concat([LEGACY_MAGIC, "K\x01", "}", instructions, "]"].map(pickle));
}
const text = (value: string) => `X${String.fromCharCode(value.length)}\0\0\0${value}`;

describe.for(FILES)("%s", (name) => {
  test("holds PyTorch's values, in views and half precision too", async () => {
    const state = stateOf(await openCheckpoint(vector(name)));
    for (const [key, { shape, values }] of Object.entries(expected))
      expect([...state.tensor(key, shape).read()], key).toEqual(values);
  });

  test("gives single rows", async () => {
    const state = stateOf(await openCheckpoint(vector(name)));
    for (const key of ["grid", "transposed"] as const) {
      const { values, shape } = expected[key];
      const row = (index: number) => values.slice(index * shape[1]!, (index + 1) * shape[1]!);
      expect([...state.tensor(key).rows([2, 0, 2])]).toEqual([2, 0, 2].flatMap(row));
    }
    expect(() => state.tensor("grid").rows([3])).toThrow('"grid" has 3 rows, so there is no row 3');
  });

  test("is refused wherever it is cut short", async () => {
    const bytes = readFileSync(vector(name));
    for (let length = 0; length < bytes.length; length += 97)
      await expect(open(bytes.subarray(0, length))).rejects.toMatchObject({
        name: "ModelError",
        fault: { file: expect.any(String) },
      });
  });

  test("with random damage is read or refused, and never crashes the reader", async () => {
    const random = seededRandom(2026);
    const below = (limit: number) => Math.floor(random() * limit);
    const whole = readFileSync(vector(name));
    const file = join(folderWith(), name);
    const outcomes = new Set<string>();
    for (let round = 0; round < 600; round++) {
      const bytes = Buffer.from(whole);
      for (let count = 1 + below(4); count > 0; count--) {
        const at = below(bytes.length);
        if (round % 3 === 0) bytes.fill([0, 0x7f, 0xff][below(3)]!, at, Math.min(at + below(8), bytes.length));
        else if (round % 3 === 1) whole.copy(bytes, at, below(whole.length) & ~15, whole.length);
        else bytes[at] = below(256);
      }
      writeFileSync(file, bytes);
      try {
        const state = stateOf(await openCheckpoint(file));
        for (const key of Object.keys(expected)) state.tensor(key).read();
        outcomes.add("read");
      } catch (error) {
        outcomes.add((error as Error).name === "ModelError" ? "refused" : `round ${round}: ${(error as Error).stack}`);
      }
    }
    expect([...outcomes].sort()).toEqual(["read", "refused"]);
  });
});

test.for(FILES.slice(0, 3))("settings saved as a foreign class come out of %s as plain values", async (name) => {
  const settings = { width: 3, rate: 0.25, names: ["a", "é"], big: -(2 ** 40), none: null };
  expect((await openCheckpoint(vector(name))).value("args")).toEqual(settings);
});

test("a missing, misshapen or integer tensor is named", async () => {
  const state = (await openCheckpoint(vector("zip.pt"))).under("state");
  expect(() => state.within("encoder.").tensor("bias")).toThrow('zip.pt: the tensor "encoder.bias" is missing');
  expect(() => state.tensor("grid", [undefined, 5])).toThrow('"grid" has shape [3, 4], not [any, 5]');
  expect(() => state.tensor("steps").read()).toThrow('"steps" holds int64 values');
  expect(() => state.under("grid")).toThrow('there is no "grid" in it');
});

test.for([
  { content: "", message: "neither a PyTorch checkpoint nor a safetensors file" },
  { content: "<!doctype html><title>Sign in</title>", message: "neither a PyTorch checkpoint" },
  { content: "version https://git-lfs.github.com/spec/v1\noid sha256:0\n", message: "git lfs pull" },
])("a file of another kind is refused: $message", async ({ content, message }) => {
  await expect(open(content)).rejects.toThrow(message);
});

describe("a pickle", () => {
  test("runs nothing", async () => {
    const marker = join(folderWith(), "ran");
    const checkpoint = await open(legacyWith(`}${text("payload")}cos\nmkdir\n${text(marker)}\x85Rs`));
    expect(checkpoint.value("payload")).toEqual({});
    expect(existsSync(marker)).toBe(false);
  });

  test("cannot reach a prototype", async () => {
    const checkpoint = await open(legacyWith(`}${text("__proto__")}}${text("polluted")}\x88ss`));
    expect([checkpoint.keys(), checkpoint.has("polluted"), checkpoint.has("toString")]).toEqual([
      ["__proto__"],
      false,
      false,
    ]);
  });

  test("may share and contain itself without taking forever", async () => {
    const doubled = `]${"q\x01h\x01\x86".repeat(80)}`; // 2⁸⁰ leaves, if it were unfolded.
    const checkpoint = await open(legacyWith(`}q\x00${text("self")}h\x00s${text("tree")}${doubled}s`));
    expect(checkpoint.keys()).toEqual(["self", "tree"]);
  });

  test.for([
    { instructions: `}${text("deep")})${"\x85".repeat(100_000)}s`, message: "nested too deeply" },
    { instructions: "(".repeat(5000), message: "nested too deeply" },
    { instructions: "X\xff\xff\xff\xff", message: "ends too early" },
    { instructions: "N0".repeat(2_100_000), message: "instructions" },
  ])("is bounded: $message", async ({ instructions, message }) => {
    await expect(open(legacyWith(instructions))).rejects.toThrow(message);
  });
});
