// Loaded before a timed command, to send its peak memory to the harness.
import { writeSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

if (isMainThread) process.on("exit", () => writeSync(3, `${process.resourceUsage().maxRSS}`));
