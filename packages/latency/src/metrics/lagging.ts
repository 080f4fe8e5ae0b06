// In these formulas `times` is not empty, and an ideal system emits `targetLength` units evenly over `sourceLength`.

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function meanLag(times: readonly number[], count: number, step: number): number {
  let total = 0;
  for (let i = 0; i < count; i++) total += times[i]! - i * step;
  return total / count;
}

/** How many leading times lie strictly before `end`. The test is exact, as in every tool that reports these metrics. */
export function countBefore(times: readonly number[], end: number): number {
  const first = times.findIndex((time) => time >= end);
  return first < 0 ? times.length : first;
}

/** AL (Ma et al., 2019) and LAAL (Papi et al., 2022): up to and with the first unit that had heard the whole source. */
export function averageLagging(times: readonly number[], sourceLength: number, targetLength: number): number {
  const count = Math.min(countBefore(times, sourceLength) + 1, times.length);
  return meanLag(times, count, sourceLength / targetLength);
}

/** AP (Cho and Esipova, 2016). */
export function averageProportion(times: readonly number[], sourceLength: number, targetLength: number): number {
  return sum(times) / (sourceLength * targetLength);
}

/** DAL (Arivazhagan et al., 2019): each unit comes at least one even step after the one before. */
export function differentiableLagging(times: readonly number[], sourceLength: number): number {
  const step = sourceLength / times.length;
  const spaced: number[] = [];
  for (const time of times) spaced.push(Math.max(time, (spaced.at(-1) ?? -Infinity) + step));
  return meanLag(spaced, spaced.length, step);
}
