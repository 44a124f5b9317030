// `npm run fit`: fits the weights that Tagloom ships with. docs/weights.md has the options.
import { parseArgs } from "node:util";
import type { Fitter } from "./fit/fitter.js";
import { linkFitter } from "./fit/links.js";
import { tagFitter } from "./fit/tags.js";
import { textFitter } from "./fit/texts.js";

/** A new kind of weights is one more line here. */
const FITTERS: Record<string, Fitter> = {
  tags: tagFitter,
  texts: textFitter,
  links: linkFitter,
};

const flag = { type: "boolean" } as const;
const paths = Object.values(FITTERS).flatMap(({ inputs }) => Object.keys(inputs));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...Object.fromEntries(paths.map((name) => [name, { type: "string", multiple: true } as const])),
    ablate: flag,
    write: flag,
  },
});
const [kind] = positionals;
if (Object.hasOwn(FITTERS, kind)) {
  const given = values as Record<string, string[] | undefined>;
  await FITTERS[kind].fit((name) => given[name] ?? [], values);
} else {
  console.log("Usage: npm run fit -- KIND [inputs] [--ablate] [--write]");
  for (const [name, { inputs }] of Object.entries(FITTERS)) {
    for (const [option, meaning] of Object.entries(inputs)) console.log(`  ${name} --${option} ${meaning}`);
  }
  process.exitCode = 2;
}
