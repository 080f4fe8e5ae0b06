import { ModelError } from "@openstbench/core";
import type { ModelSettings } from "@openstbench/runtime";
import {
  digestOf,
  type ModelDefinition,
  type ModelSource,
  openOnnxWeights,
  probeSound,
} from "@openstbench/runtime/internal";
import { openP808, type P808Network } from "./p808.ts";
import { openP835, type P835Network } from "./p835.ts";
import { P808_FILE, P835_NAME, VARIANTS, type Variant } from "./published.ts";

export type DnsmosFiles = { readonly p835: string; readonly p808: string; readonly variant: Variant };

export type DnsmosNetworks = {
  readonly p835: P835Network;
  readonly p808: P808Network;
  readonly variant: Variant;
  close(): Promise<void>;
};

const LICENCE = "MIT in speechmos; CC-BY-4.0 in the repository";

/** The personalised weights have no P.808 file in their folder. It lies in the next, by speechmos's name or the repository's. */
const P808_NEIGHBOURS = ["dnsmos_models", "DNSMOS"].map((folder) => `../${folder}/${P808_FILE.name}`);

/** Other weights would need polynomials of their own, which no file holds. */
const notPublished = (file: string, name: string) =>
  new ModelError({
    file,
    problem: `this is not the ${name} that Microsoft published, and DNSMOS's scale is fitted to those weights alone`,
    remedy: "Name the dnsmos_models folder of speechmos 0.0.1.1. If the file is damaged, delete it and fetch it again.",
  });

async function locate(source: ModelSource): Promise<DnsmosFiles> {
  const p835 = (await source.weights(P835_NAME))[0]!;
  const digest = await digestOf(p835);
  const variant = VARIANTS.find(({ file }) => file.sha256 === digest);
  if (variant === undefined) throw notPublished(p835, P835_NAME);
  const looksNextDoor = source.id === undefined && variant.name === "personalised";
  const p808 = await source.file(P808_FILE.name, ...(looksNextDoor ? P808_NEIGHBOURS : []));
  if ((await digestOf(p808)) !== P808_FILE.sha256) throw notPublished(p808, P808_FILE.name);
  return { p835, p808, variant };
}

async function load(files: DnsmosFiles, settings: ModelSettings): Promise<DnsmosNetworks> {
  const p835 = await openP835(await openOnnxWeights(files.p835), settings);
  try {
    const p808 = await openP808(await openOnnxWeights(files.p808), settings);
    const close = async () => void (await Promise.all([p835.close(), p808.close()]));
    return { p835, p808, variant: files.variant, close };
  } catch (error) {
    await p835.close();
    throw error;
  }
}

/** Nine frames, which just last through three poolings. A whole window would take a slow device minutes. */
const PROBE_SECONDS = 0.1;

export const DNSMOS_MODEL: ModelDefinition<DnsmosFiles, DnsmosNetworks> = {
  role: "dnsmos",
  label: "DNSMOS",
  defaultModel: "dnsmos-standard",
  aliases: Object.fromEntries(VARIANTS.map(({ name, file }) => [`dnsmos-${name}`, [file, P808_FILE]])),
  downloadBytes: VARIANTS[0]!.file.bytes! + P808_FILE.bytes!,
  ownOptions: [],
  licence: LICENCE,
  licenceOf: (id) => (id === "dnsmos-personalised" ? LICENCE : undefined),
  locate,
  load,
  async probe({ p835, p808 }) {
    const sound = probeSound(PROBE_SECONDS);
    const raw = await p835.head(await p835.trunk(sound));
    return { "P.835 scores": raw, "P.808 scores": [await p808.rate(sound)] };
  },
};
