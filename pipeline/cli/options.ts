type Described<Type> = { type: Type; describe: string };
type Valued<Type> = Described<Type> & { requiresArg: true };

// The kinds of option that commands declare to yargs.
export const flag = (describe: string): Described<"boolean"> => ({ type: "boolean", describe });
export const text = (describe: string): Valued<"string"> => ({ type: "string", requiresArg: true, describe });
export const amount = (describe: string): Valued<"number"> => ({ type: "number", requiresArg: true, describe });
export const list = (describe: string): Valued<"string"> & { array: true } => ({ ...text(describe), array: true });

/** The options, under one heading in the help. */
export const grouped = <Options extends Record<string, object>>(group: string, options: Options): Options =>
  Object.fromEntries(Object.entries(options).map(([name, option]) => [name, { ...option, group }])) as Options;
