let turn = Promise.resolve();

async function captured(folder, words) {
  const { runCommand } = await import("../../pipeline/cli/run-command.js");
  const [cwd, texts] = [process.cwd(), { stdout: "", stderr: "" }];
  const writes = Object.keys(texts).map((name) => [name, process[name].write]);
  for (const [name] of writes) {
    process[name].write = (text) => {
      texts[name] += text;
      return true;
    };
  }
  process.chdir(folder);
  try {
    await runCommand(words);
    return { code: process.exitCode ?? 0, ...texts };
  } finally {
    process.chdir(cwd);
    process.exitCode = undefined;
    for (const [name, write] of writes) process[name].write = write;
  }
}

/** Runs a command line in this process, whose code is warm, and gives { code, stdout, stderr }. Commands take turns. */
export function runInProcess(folder, words) {
  const result = turn.then(() => captured(folder, words));
  turn = result.catch(() => {});
  return result;
}
