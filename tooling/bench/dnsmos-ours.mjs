// Our side of dnsmos.bench.ts, from the built package. It reads and prints what dnsmos-peer.py does.
import { json } from "node:stream/consumers";
import { loadDnsmos } from "@openstbench/dnsmos";

const { model, clips, threads } = await json(process.stdin);
const dnsmos = await loadDnsmos({ model, threads });
await dnsmos.score(clips.slice(0, 1));
const start = performance.now();
const results = await dnsmos.score(clips.slice(1));
const seconds = (performance.now() - start) / 1000;
console.log(JSON.stringify({ seconds, scores: results.flatMap(({ ovrl, sig, bak, p808 }) => [ovrl, sig, bak, p808]) }));
