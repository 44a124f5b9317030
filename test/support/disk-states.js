import { cpSync, writeFileSync } from "node:fs";
import fs from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { basename } from "node:path";

/**
 * Copies the folder as a kill would leave it at each call that changes the disk while `work` runs, and gives the copies.
 * A file that is being written holds half of its content. Locks are left out, since this process lives on.
 */
export async function statesDuring(folder, work) {
  const real = { writeFile: fs.writeFile, rename: fs.rename, rm: fs.rm };
  const copies = [];
  let turn = Promise.resolve();
  for (const [name, call] of Object.entries(real)) {
    fs[name] = (path, ...rest) => {
      // One call at a time, so that no file comes or goes while the folder is copied.
      const done = turn.then(() => {
        const copy = `${folder}-${copies.length}`;
        cpSync(folder, copy, { recursive: true, filter: (source) => basename(source) !== "locks" });
        if (name === "writeFile") writeFileSync(path.replace(folder, copy), "half");
        copies.push(copy);
        return call(path, ...rest);
      });
      turn = done.catch(() => {});
      return done;
    };
  }
  syncBuiltinESMExports();
  try {
    await work();
  } finally {
    Object.assign(fs, real);
    syncBuiltinESMExports();
  }
  return copies;
}
