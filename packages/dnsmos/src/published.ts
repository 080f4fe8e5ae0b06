// Microsoft's files, which are the same in the speechmos package and in the DNS Challenge's repository.
import type { PinnedFile } from "@openstbench/runtime/internal";

const FOLDER =
  "https://raw.githubusercontent.com/microsoft/DNS-Challenge/591184a9fcb2cbdec02520fed81a32bbbf9d73ff/DNSMOS";

const pinned = (folder: string, name: string, bytes: number, sha256: string): PinnedFile => ({
  name,
  url: `${FOLDER}/${folder}/${name}`,
  bytes,
  sha256,
});

export const P835_NAME = "sig_bak_ovr.onnx";

export const P808_FILE = pinned(
  "DNSMOS",
  "model_v8.onnx",
  224_860,
  "9246480c58567bc6affd4200938e77eef49468c8bc7ed3776d109c07456f6e91",
);

/** P.835 weights, with the polynomials that were fitted to them for SIG, BAK and OVRL, highest power first. */
export type Variant = {
  readonly name: "standard" | "personalised";
  readonly file: PinnedFile;
  readonly polynomials: readonly (readonly number[])[];
};

export const VARIANTS: readonly Variant[] = [
  {
    name: "standard",
    file: pinned("DNSMOS", P835_NAME, 1_157_965, "269fbebdb513aa23cddfbb593542ecc540284a91849ac50516870e1ac78f6edd"),
    polynomials: [
      [-0.08397278, 1.22083953, 0.0052439],
      [-0.13166888, 1.60915514, -0.39604546],
      [-0.06766283, 1.11546468, 0.04602535],
    ],
  },
  {
    name: "personalised",
    file: pinned("pDNSMOS", P835_NAME, 1_157_962, "9e3a197449ca2177f0997afec3bd6b890117ce2f17b89d6eea7fa0d47272c81c"),
    polynomials: [
      [-0.01019296, 0.02751166, 1.19576786, -0.24348726],
      [-0.04976499, 0.44276479, -0.1644611, 0.96883132],
      [-0.00533021, 0.005101, 1.18058466, -0.11236046],
    ],
  },
];
