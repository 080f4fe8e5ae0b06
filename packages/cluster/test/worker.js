import { startQueueWorker } from "../dist/index.js";

await startQueueWorker({ url: process.argv[2], accept: (asked) => asked, lockMs: 3000, onLog: console.log });
