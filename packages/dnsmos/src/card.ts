import type { ModelCard } from "@openstbench/runtime";
import { checkNear, modelCard, probeSound } from "@openstbench/runtime/internal";
import { DNSMOS_MODEL } from "./model.ts";
import { type DnsmosStats, rateClip } from "./rate.ts";

/** A sound that needs no download. Doubled three times, it gives two windows. */
export const knownSound = () => probeSound(1.375);

/** What speechmos 0.0.1.1 gives that sound. `pnpm parity dnsmos` asks it again. */
export const KNOWN_SCORES = {
  standard: { ovrl: 1.794736, sig: 2.404379, bak: 2.106797, p808: 2.35654 },
  personalised: { ovrl: 2.18274, sig: 3.496388, bak: 2.084212, p808: 2.35654 },
};

const NAMES = { ovrl: "OVRL", sig: "SIG", bak: "BAK", p808: "P.808" };

/** DNSMOS's two files, their size and licence, and the means to download them ahead of a run and to verify them. */
export const DNSMOS_CARD: ModelCard = modelCard(DNSMOS_MODEL, async ({ load }, { signal }) => {
  const networks = await load();
  const got = await rateClip(networks, knownSound(), signal);
  return (Object.keys(NAMES) as (keyof DnsmosStats)[]).map((key) =>
    checkNear(`${NAMES[key]} of a made-up hum`, KNOWN_SCORES[networks.variant.name][key], got[key], 1e-3),
  );
});
