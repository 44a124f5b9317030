// Loaded before a command. At the FAULT_AT-th call that changes the disk, the process is killed or the disk is full.
import fs from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";

let calls = 0;
for (const name of ["writeFile", "rename", "rm", "mkdir"]) {
  const real = fs[name];
  fs[name] = async (...args) => {
    const isDue = ++calls >= Number(process.env.FAULT_AT);
    if (!isDue || (process.env.FAULT === "full" && name !== "writeFile")) return real(...args);
    if (name === "writeFile") await real(args[0], "half");
    if (process.env.FAULT === "kill") process.kill(process.pid, "SIGKILL");
    throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC", syscall: "write" });
  };
}
syncBuiltinESMExports();
