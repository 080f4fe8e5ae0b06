/** WMT's scorers compare terms in lower case. One is also the same however its accents and no-break spaces are stored. */
export const foldedTerm = (text: string): string =>
  text
    .normalize("NFC")
    .toLowerCase()
    .replace(/[\u00a0\u202f]/g, " ");
