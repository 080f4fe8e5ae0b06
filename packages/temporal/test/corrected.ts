/** Where the original is wrong: it scores no pairs as 0, misses exact boundaries, and rounds thresholds in its keys. */
export const CORRECTED_SLC: Record<string, Record<string, number | null>> = {
  "1000-to-0-ms": { 0.2: null, 0.4: null },
  "0-to-1000-ms": { 0.2: null, 0.4: null },
  "exactly-1.2-missed": { 0.2: 1, 0.4: 1 },
  "exactly-0.8-missed": { 0.2: 1, 0.4: 1 },
  "threshold-0.7-at-0.3": { 0.7: 1 },
  "threshold-names-collide": { 0.2: 0, 0.25: 1 },
  "threshold-names-rounded": { 0.05: 0, 0.15: 1, 0.35: 1 },
};
