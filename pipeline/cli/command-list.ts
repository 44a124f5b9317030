import { readdirSync } from "node:fs";
import type { Command } from "./command.js";

const NAMES = readdirSync(new URL("./commands", import.meta.url)).flatMap(
  (file) => /^([a-z-]+)\.js$/.exec(file)?.[1] ?? [],
);

/** Only the command that is named first is loaded; help and mistakes need them all. */
export function commandsFor([first]: string[]): Promise<Command[]> {
  const names = NAMES.includes(first) ? [first] : NAMES;
  return Promise.all(names.map(async (name) => (await import(`./commands/${name}.js`)).default));
}
