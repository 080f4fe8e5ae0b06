import { seededRandom } from "@openstbench/core/internal";

const SAMPLE_RATE = 16_000;
const HARMONICS = 12;

/** A rising hum that swells and fades over faint noise: near enough to a voice to be an ordinary input to a speech model. */
export function probeSound(seconds = 0.5): Float32Array {
  const random = seededRandom(1);
  return Float32Array.from({ length: seconds * SAMPLE_RATE }, (_, index) => {
    const time = index / SAMPLE_RATE;
    const phase = 2 * Math.PI * (120 * time + 40 * time ** 2);
    let hum = 0;
    for (let harmonic = 1; harmonic <= HARMONICS; harmonic++) hum += Math.sin(harmonic * phase) / harmonic;
    return 0.1 * hum * Math.sin(3 * Math.PI * time) ** 2 + 0.01 * (random() - 0.5);
  });
}
