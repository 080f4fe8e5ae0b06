/** A value that survives `JSON.stringify` and `JSON.parse` unchanged: no NaN, no infinity, no typed array. */
export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

/** Options that survive `JSON.stringify`, and so can reach another process. An undefined member is left out. */
export type JsonObject = { readonly [key: string]: Json | undefined };
