export { DNSMOS_CARD } from "./card.ts";
export { type Dnsmos, type DnsmosScore, dnsmosMetric, loadDnsmos } from "./dnsmos.ts";
export type { DnsmosStats } from "./rate.ts";
