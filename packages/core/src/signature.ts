/** The settings that move a score, in the order to print them. Booleans become `yes` and `no`. */
export type SignatureFields = Readonly<Record<string, string | number | boolean | undefined>>;

/** Stands between a metric's own signature and those of its data and of the preparations that it reads. */
export const SIGNATURE_JOINT = " + ";

/**
 * `name|key:value|…|rev:N`, in sacreBLEU's manner. Undefined fields are left out. `revision` is the algorithm's,
 * raised only when numbers move, so that stored baselines outlive releases.
 */
export function formatSignature(name: string, fields: SignatureFields, revision: number): string {
  const settings = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}:${typeof value === "boolean" ? (value ? "yes" : "no") : value}`);
  return [name, ...settings, `rev:${revision}`].join("|");
}
