/** One triangle over the bins of a spectrum, without its zeros. */
export type MelFilter = { readonly firstBin: number; readonly weights: Float64Array };

const NYQUIST_HZ = 8000;

/** `edges` and `bins` are positions on one axis; filter i rises from edge i, peaks at i + 1 and ends at i + 2. */
function triangles(edges: number[], bins: number[], peak: (width: number) => number): MelFilter[] {
  return edges.slice(2).map((upper, i) => {
    const [lower, centre] = [edges[i]!, edges[i + 1]!];
    const height = (at: number) => Math.min((at - lower) / (centre - lower), (upper - at) / (upper - centre));
    const covered = bins.filter((at) => height(at) > 0);
    return {
      firstBin: bins.findIndex((at) => at > lower),
      weights: Float64Array.from(covered, (at) => height(at) * peak(upper - lower)),
    };
  });
}

const spaced = (first: number, last: number, count: number) =>
  Array.from({ length: count }, (_, i) => first + ((last - first) * i) / (count - 1));

/** librosa's default: Slaney's scale, linear below 1 kHz, with triangles of equal area that are straight in Hz. */
export function slaneyFilters(bands: number, fftSize: number): MelFilter[] {
  const melsPerLog = 27 / Math.log(6.4);
  const toHz = (mel: number) => (mel < 15 ? (mel * 200) / 3 : 1000 * Math.exp((mel - 15) / melsPerLog));
  const edges = spaced(0, 15 + melsPerLog * Math.log(NYQUIST_HZ / 1000), bands + 2).map(toHz);
  // An odd size has no bin at the Nyquist frequency.
  const bins = Array.from({ length: Math.floor(fftSize / 2) + 1 }, (_, bin) => (2 * NYQUIST_HZ * bin) / fftSize);
  return triangles(edges, bins, (width) => 2 / width);
}

/** Kaldi's: from 20 Hz, with triangles of equal height that are straight in mels. */
export function kaldiFilters(bands: number, fftSize: number): MelFilter[] {
  const toMel = (hz: number) => 1127 * Math.log(1 + hz / 700);
  const bins = spaced(0, NYQUIST_HZ, fftSize / 2 + 1).slice(0, -1);
  return triangles(spaced(toMel(20), toMel(NYQUIST_HZ), bands + 2), bins.map(toMel), () => 1);
}

export function energyIn({ firstBin, weights }: MelFilter, power: Float64Array): number {
  let energy = 0;
  for (let i = 0; i < weights.length; i++) energy += weights[i]! * power[firstBin + i]!;
  return energy;
}
