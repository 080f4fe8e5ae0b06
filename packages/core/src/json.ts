/** A value that survives `JSON.stringify` and `JSON.parse` unchanged: no NaN, no infinity, no typed array. */
export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

export type JsonObject = { readonly [key: string]: Json | undefined };
