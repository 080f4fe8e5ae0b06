/** Eleven days, in milliseconds. Some metrics cut time into tokens, so a larger number would cost time and memory. */
export const MAX_TIME = 1e9;

/** The most pieces of source that the ATD of OpenSTBench 1.2.4 is computed over: 55 hours at 20 ms. */
export const MAX_SOURCE_PIECES = 1e7;
