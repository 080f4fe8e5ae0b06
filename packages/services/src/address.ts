import { parseUrl } from "@openstbench/streaming/internal";
import type { Vendor } from "./vendor.ts";

/** The vendors' own clients take their base address as `https://`, so both spellings are taken. */
export function parseBaseUrl(address: string): URL {
  const url = parseUrl(address, ["wss:", "ws:", "https:", "http:"]);
  url.protocol = url.protocol.replace("http", "ws");
  url.hash = "";
  return url;
}

/** Where a session is opened. A base that already ends in the vendor's path does not get it twice. */
export function addressOf(vendor: Vendor, model: string, base = vendor.baseUrl()): URL {
  const url = parseBaseUrl(base);
  const path = url.pathname.replace(/\/+$/, "");
  url.pathname = path.endsWith(vendor.path) ? path : path + vendor.path;
  for (const [name, value] of Object.entries(vendor.query?.(model) ?? {})) url.searchParams.set(name, value);
  return url;
}
